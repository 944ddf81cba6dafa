"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Column = Annotated[
    str | None, typer.Option(metavar="COLUMN", help="A table's column, if not the usual one.")
]
ChapterColumns = Annotated[
    list[str] | None,
    typer.Option(metavar="COLUMN", help="Repeat it if several columns make a chapter."),
]
Novel = Annotated[Path, typer.Argument(metavar="BOOK", help="An English novel.")]
BookFolderOption = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR", help="Default: where its corrections are, or <book's name>-voices."
    ),
]
EncoderOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="For the report: a name, a hub model or a folder. Default: voice for English, "
        "else ngram.",
    ),
]
