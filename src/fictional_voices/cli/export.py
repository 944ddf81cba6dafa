"""`voices export`."""

from typing import Annotated

import typer

from fictional_voices.cli.options import BookFolderOption, Novel


def export(
    book: Novel,
    to: Annotated[
        list[str],
        typer.Option(metavar="FORM", help="script, tei, speakers or network. It may be repeated."),
    ],
    out: BookFolderOption = None,
) -> None:
    """Write a book with its speakers for a narrator, a TEI edition, stylo or Gephi."""
    from fictional_voices.export.forms import known_form

    forms = [known_form(form) for given in to for form in given.split(",")]
    from fictional_voices.attribution.readable import read_book
    from fictional_voices.workflows.attribute import choose_folder
    from fictional_voices.workflows.export import export_from

    text = read_book(book)
    print(*export_from(out or choose_folder(book, text), book, text, forms), sep="\n")
