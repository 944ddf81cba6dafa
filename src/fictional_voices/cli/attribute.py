"""`voices attribute`."""

from pathlib import Path
from typing import Annotated

import typer


def attribute(
    book: Annotated[Path, typer.Argument(metavar="BOOK", help="An English novel: text or EPUB.")],
    cast: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="A table of name, aliases and gender. Default: proposed."
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Default: <book's name>-voices.")
    ] = None,
) -> None:
    """Say who speaks each line of a book. Run it again to take in your corrections."""
    from fictional_voices.report.book_page import DOUBTFUL
    from fictional_voices.storage.folders import results_for
    from fictional_voices.workflows.attribute import attribute_book

    out = out or results_for(book)
    done = attribute_book(book, out, cast)
    quotes = done.table
    print(
        f"{len(quotes):,} quotes in {len(done.book.chapter_starts)} chapters, predicted for "
        f"{quotes['speaker'].n_unique()} speakers; "
        f"{(quotes['confidence'] < DOUBTFUL).sum()} are doubtful."
    )
    print(
        *done.notes, f"Open {out / 'book.html'}; edit cast.csv or quotes.csv beside it.", sep="\n"
    )
