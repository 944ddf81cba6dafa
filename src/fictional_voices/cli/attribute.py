"""`voices attribute`."""

from pathlib import Path
from typing import Annotated

import typer

from fictional_voices.cli.options import BookFolderOption, Novel


def attribute(
    book: Novel,
    cast: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="A table of name, aliases and gender. Default: proposed."
        ),
    ] = None,
    out: BookFolderOption = None,
    confirm: Annotated[
        list[str] | None,
        typer.Option(metavar="CHAPTERS", help="Fix their speakers as they stand: 3, 1-4,7 or all."),
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Go back to before the last run.")] = False,
) -> None:
    """Say who speaks each line of a book. Run it again to take in your corrections."""
    from fictional_voices.attribution.readable import read_book
    from fictional_voices.errors import VoicesError
    from fictional_voices.report.book_page import DOUBTFUL
    from fictional_voices.workflows.attribute import attribute_in, choose_folder, undo_in

    if undo and (cast or confirm):
        raise VoicesError("--undo goes alone: run it first, and the rest after it")
    text = read_book(book)
    out = out or choose_folder(book, text)
    if undo:
        copies = undo_in(out, book, text)
        print(f"The tables in {out} are as the last run found them, with the edits that it read.")
        print(*(f"What you saved since then is in {copy}.\n" for copy in copies), sep="", end="")
        return
    done = attribute_in(out, book, text, cast, confirm or ())
    quotes = done.table
    print(
        f"{len(quotes):,} quotes in {len(done.book.chapter_starts)} chapters, predicted for "
        f"{quotes['speaker'].n_unique()} speakers; "
        f"{(quotes['confidence'] < DOUBTFUL).sum()} are doubtful."
    )
    print(
        *done.notes,
        f"Open {out / 'book.html'}. To correct it, run `voices review`, or edit the tables there.",
        sep="\n",
    )
