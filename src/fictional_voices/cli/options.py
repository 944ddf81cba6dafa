"""Options that several commands share."""

from typing import Annotated

import typer

Column = Annotated[
    str | None, typer.Option(metavar="COLUMN", help="A table's column, if not the usual one.")
]
ChapterColumns = Annotated[
    list[str] | None,
    typer.Option(metavar="COLUMN", help="Repeat it if several columns make a chapter."),
]
