"""Rows of text cells, which is what every format is read into."""

import re
from collections.abc import Callable, Iterator

import polars as pl

from fictional_voices.errors import VoicesError

HEADER_WITHIN = 50  # rows
CELL_LIMIT = 20_000_000

Row = tuple[int, list[str]]  # its number in the file, and its cells
Recognise = Callable[[list[str]], int]  # how many wanted columns a row of names has


def column_key(name: str) -> str:
    return re.sub(r"[\s_.-]+", " ", name).strip(" :#\ufeff").casefold()


def header_fit(cells: list[str], recognise: Recognise) -> int:
    return recognise([column_key(cell[:100]) for cell in cells])


def check_cells(name: object, rows: int, columns: int) -> None:
    if rows * columns > CELL_LIMIT:
        raise VoicesError(
            f"{name}: {rows:,} rows by {columns:,} columns is over the limit of "
            f"{CELL_LIMIT:,} cells"
        )


def frame_rows(frame: pl.DataFrame) -> Iterator[Row]:
    for number, row in enumerate(frame.iter_rows(), 1):
        yield number, [cell_text(value) for value in row]


def cell_text(value: object) -> str:
    if isinstance(value, bytes):  # older programs store Parquet's text without saying so
        return value.decode(errors="replace")
    if isinstance(value, list):
        return " and ".join(map(cell_text, value))
    return "" if value is None or value != value else str(value)
