"""What is recorded of a book: what its user has said, and each pair of tables that was written."""

from pydantic import BaseModel

from fictional_voices.fiction.book import Quote, Span

Cells = dict[str, str]  # by column


class Correction(BaseModel):
    """What the user has said of one stretch of one edition. None is what they have not said."""

    edition: str
    span: Span
    text: str = ""  # to show if it cannot be placed; empty for a span that another replaced
    speaker: str | None = None  # empty once it is taken back
    is_speech: bool | None = None
    parts: Quote | None = None  # of the span; otherwise they are as the model finds them
    cells: Cells = {}

    def over(self, earlier: "Correction") -> "Correction":
        said = self.model_dump(exclude_none=True) | {"cells": earlier.cells | self.cells}
        return Correction.model_validate(earlier.model_dump() | said)

    @property
    def says_anything(self) -> bool:
        return bool(self.speaker or self.is_speech is not None or any(self.cells.values()))


class CastRow(BaseModel):
    name: str
    aliases: tuple[str, ...] = ()
    gender: str = ""
    cells: Cells = {}


CastChange = tuple[CastRow | None, CastRow | None]  # a row before and after


class Record(BaseModel):
    corrections: list[Correction] = []  # oldest first
    given_cast: list[CastRow] | None = None  # in place of the proposed one
    edited_cast: list[CastRow] = []  # newest first
    removed_names: list[str] = []
    renamed: dict[str, str] = {}  # so that a correction follows its speaker
    # Each edited cell as it was last read, so that saving it again is not a new edit.
    seen: dict[str, Cells] = {}
    edits_taken: int = 0  # of the journal

    @property
    def is_empty(self) -> bool:
        cast = self.given_cast or self.edited_cast or self.removed_names
        return not (cast or any(said.says_anything for said in self.corrections))


class Version(BaseModel):
    """The tables as one run wrote them. Each of their rows names it."""

    edition: str
    quotes: list[Cells]
    cast: list[CastRow]
    record: Record = Record()
    parent: str | None = None
    replaced: dict[str, str] = {}  # the files as the run found them, if edited; in Base64


def row_id(version: str, row: int) -> str:
    return f"v{version}-{row}"  # a letter first, or a spreadsheet may take it for a number


def read_row_id(cell: str) -> tuple[str, int] | None:
    version, _, row = cell.lower().removeprefix("v").partition("-")
    return (version, int(row)) if row.isdecimal() else None
