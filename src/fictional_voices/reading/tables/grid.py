"""Find a table's header, and give its columns by name."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from fictional_voices.errors import VoicesError
from fictional_voices.reading.tables.cells import (
    HEADER_WITHIN,
    Recognise,
    Row,
    column_key,
    header_fit,
)
from fictional_voices.reading.tables.delimited import read_delimited
from fictional_voices.reading.tables.records import read_json_lines, read_parquet

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".jsonl", ".ndjson", ".parquet")


@dataclass(frozen=True)
class Grid:
    source: str  # the file, and the sheet if it has several
    sheet: str | None
    header_row: int
    header: list[str]  # as `column_key` spells them
    names: list[str]  # as they are written
    rows: list[Row]

    def place(self, row: int) -> str:
        return f"{self.source}, row {row}"

    def column(self, name: str) -> list[str]:
        if self.header.count(name) > 1:
            raise VoicesError(f"{self.place(self.header_row)}: two columns are called '{name}'")
        index = self.header.index(name)
        return [cells[index].strip() if index < len(cells) else "" for _, cells in self.rows]


def read_grids(path: Path, recognise: Recognise) -> list[Grid]:
    """One grid, or one for each sheet. The header is the early row most like one."""
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        from fictional_voices.reading.tables.workbook import read_sheets

        sheets = read_sheets(path)
        grids = [_grid(f"{path}, sheet '{n}'", n, rows, recognise) for n, rows in sheets.items()]
        best = max(recognise(grid.header) for grid in grids)
        return [grid for grid in grids if recognise(grid.header) == best]
    if suffix in (".jsonl", ".ndjson"):
        rows = read_json_lines(path)
    elif suffix == ".parquet":
        rows = read_parquet(path)
    else:
        rows = read_delimited(path, recognise)
    return [_grid(str(path), None, rows, recognise)]


def _grid(source: str, sheet: str | None, rows: Iterable[Row], recognise: Recognise) -> Grid:
    filled = [row for row in rows if any(cell.strip() for cell in row[1])]
    if not filled:
        raise VoicesError(f"{source}, row 1: the table is empty")
    at = max(
        range(min(len(filled), HEADER_WITHIN)), key=lambda i: header_fit(filled[i][1], recognise)
    )
    number, names = filled[at]
    body = [row for row in filled[at + 1 :] if row[1] != names]
    for row, cells in body:
        if any(cell.strip() for cell in cells[len(names) :]):
            raise VoicesError(
                f"{source}, row {row}: {len(cells)} cells under a header of {len(names)}; "
                "put double quotes around text that holds the separator"
            )
    return Grid(source, sheet, max(number, 1), [column_key(name) for name in names], names, body)


def read_grid_with(path: Path, names: Iterable[str]) -> Grid:
    """A table that must have these columns."""
    keys = {name: column_key(name) for name in names}
    grid = read_grids(path, lambda header: len(set(header) & set(keys.values())))[0]
    for name, key in keys.items():
        if key not in grid.header:
            raise VoicesError(f"{grid.place(grid.header_row)}: no column '{name}'")
    return grid
