"""A CSV file of ours as the user has saved it, with any columns of their own."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from fictional_voices.corrections.record import Cells, read_row_id
from fictional_voices.reading.tables.grid import Grid
from fictional_voices.storage.spreadsheet import unguard, write_csv

ROW_ID = "row_id"
_OWN = "\0"  # starts the key of a user's column, whose header may be empty or repeated


@dataclass(frozen=True)
class SavedRow:
    place: str
    cells: Cells  # ours by their usual names

    @property
    def written_in(self) -> tuple[str, int] | None:
        return read_row_id(self.cells.get(ROW_ID, ""))


def saved_rows(grid: Grid, ours: dict[str, str]) -> list[SavedRow]:
    """`ours` maps a header, as `column_key` spells it, to its usual name."""
    keys, met = [], Counter[str]()
    for key, header in zip(grid.header, grid.names, strict=True):
        met[header] += 1
        is_ours = key in ours and ours[key] not in keys
        keys.append(ours[key] if is_ours else users_key(header, met[header]))
    return [
        SavedRow(
            grid.place(n),
            {
                k: unguard(c.strip())
                for k, c in zip(keys, [*cells, *[""] * len(keys)], strict=False)
            },
        )
        for n, cells in grid.rows
    ]


def users_key(header: str, copy: int = 1) -> str:
    return f"{_OWN}{copy}{_OWN}{header}"


def usual_version(rows: Sequence[SavedRow]) -> str | None:
    """The one that most rows say they were written in."""
    named = Counter(place[0] for row in rows if (place := row.written_in))
    return named.most_common(1)[0][0] if named else None


def users_cells(cells: Cells) -> Cells:
    return {key: cell for key, cell in cells.items() if key.startswith(_OWN)}


def users_columns(rows: Sequence[Cells]) -> list[str]:
    return list(
        dict.fromkeys(key for row in rows for key, cell in users_cells(row).items() if cell)
    )


def header_of(key: str) -> str:
    return key.rpartition(_OWN)[2]


def write_sheet(path: Path, ours: Sequence[str], rows: Sequence[Cells]) -> None:
    keys = [*ours, *users_columns(rows)]
    lines = [list(map(header_of, keys)), *([row.get(key) or None for key in keys] for row in rows)]
    schema = dict.fromkeys(map(str, range(len(keys))), pl.String)
    write_csv(path, pl.DataFrame(lines, schema, orient="row"), header=False)
