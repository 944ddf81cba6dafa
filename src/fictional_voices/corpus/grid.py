"""Any tabular file as rows of text cells under a header."""

import csv
import io
import json
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Literal

import polars as pl

from fictional_voices.core.errors import VoicesError
from fictional_voices.corpus.source import FILE_LIMIT, check_size, read_bytes, read_text

SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".jsonl", ".ndjson", ".parquet")
_HEADER_WITHIN = 50  # rows

Row = tuple[int, list[str]]  # its number in the file, and its cells
Recognise = Callable[[list[str]], int]  # how many wanted columns a row of names has


@dataclass(frozen=True)
class Grid:
    source: str  # the file, and the sheet if it has several
    sheet: str | None
    header_row: int
    header: list[str]  # as `column_key` spells them
    rows: list[Row]

    def place(self, row: int) -> str:
        return f"{self.source}, row {row}"

    def column(self, name: str) -> list[str]:
        if self.header.count(name) > 1:
            raise VoicesError(f"{self.place(self.header_row)}: two columns are called '{name}'")
        index = self.header.index(name)
        return [cells[index].strip() if index < len(cells) else "" for _, cells in self.rows]


def column_key(name: str) -> str:
    return re.sub(r"[\s_.-]+", " ", name).strip(" :#\ufeff").casefold()


def read_grids(path: Path, recognise: Recognise) -> list[Grid]:
    """One grid, or one for each sheet. The header is the early row most like one."""
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        sheets = _sheets(path)
        grids = [_grid(f"{path}, sheet '{n}'", n, rows, recognise) for n, rows in sheets.items()]
        best = max(recognise(grid.header) for grid in grids)
        return [grid for grid in grids if recognise(grid.header) == best]
    if suffix in (".jsonl", ".ndjson"):
        rows = _json_lines(path)
    elif suffix == ".parquet":
        rows = _parquet(path)
    else:
        rows = _delimited(path, recognise)
    return [_grid(str(path), None, rows, recognise)]


def _grid(source: str, sheet: str | None, rows: Iterable[Row], recognise: Recognise) -> Grid:
    filled = [row for row in rows if any(cell.strip() for cell in row[1])]
    if not filled:
        raise VoicesError(f"{source}, row 1: the table is empty")
    at = max(range(min(len(filled), _HEADER_WITHIN)), key=lambda i: _fit(filled[i], recognise))
    number, names = filled[at]
    body = [row for row in filled[at + 1 :] if row[1] != names]
    for row, cells in body:
        if any(cell.strip() for cell in cells[len(names) :]):
            raise VoicesError(
                f"{source}, row {row}: {len(cells)} cells under a header of {len(names)}; "
                "put double quotes around text that holds the separator"
            )
    return Grid(source, sheet, max(number, 1), [column_key(name) for name in names], body)


def _fit(row: Row, recognise: Recognise) -> int:
    return recognise([column_key(cell[:100]) for cell in row[1]])


def _delimited(path: Path, recognise: Recognise) -> list[Row]:
    text = read_text(path)
    csv.field_size_limit(FILE_LIMIT)

    def fit(separator: str) -> tuple[int, int]:
        lines = islice(filter(str.strip, io.StringIO(text)), _HEADER_WITHIN)
        rows = [
            next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines
        ]
        return max((_fit((0, row), recognise) for row in rows), default=0), len(rows and rows[0])

    separator = max(",;\t|", key=fit)
    try:
        rows = list(_records(path, text, separator, csv.QUOTE_MINIMAL))
        swallowed = any("\t" in c and "\n" in c for _, cells in rows for c in cells)
        if separator != "\t" or not swallowed:
            return rows
    except VoicesError:
        if separator != "\t":
            raise
    # Most programs write tab-separated text with no quoting: its quotation marks are text.
    return list(_records(path, text, separator, csv.QUOTE_NONE))


def _records(path: Path, text: str, separator: str, quoting: Literal[0, 3]) -> Iterator[Row]:
    lines = (
        line.rstrip(" \n") + "\n" if line.rstrip().endswith('"') else line
        for line in io.StringIO(text)
    )
    reader = csv.reader(
        lines, delimiter=separator, quoting=quoting, strict=True, skipinitialspace=True
    )
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise VoicesError(
            f"{path}, row {line}: a double quote is not closed, or not doubled inside a "
            f"quoted cell ({error})"
        ) from None


def _sheets(path: Path) -> dict[str, list[Row]]:
    import fastexcel

    data = read_bytes(path)
    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        check_size(f"{path}, unpacked", unpacked, 2 * FILE_LIMIT)
        book = fastexcel.read_excel(data)
        sheets = {
            name: list(
                _cells(
                    book.load_sheet(
                        name, header_row=None, skip_rows=0, dtypes="string"
                    ).to_polars(),
                    1,
                )
            )
            for name in book.sheet_names
        }
    except (fastexcel.FastExcelError, zipfile.BadZipFile):
        raise VoicesError(f"{path}: not a readable xlsx workbook") from None
    return {name: rows for name, rows in sheets.items() if rows} or sheets


def _parquet(path: Path) -> list[Row]:
    try:
        frame = pl.read_parquet(read_bytes(path))
    except pl.exceptions.PolarsError:
        raise VoicesError(f"{path}: not a readable Parquet file") from None
    return [(0, frame.columns), *_cells(frame, 1)]


def _cells(frame: pl.DataFrame, first: int) -> Iterator[Row]:
    for number, row in enumerate(frame.iter_rows(), first):
        yield number, [_text(value) for value in row]


def _json_lines(path: Path) -> list[Row]:
    records = {}
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            # Numbers stay as written: chapter 1.10 is not 1.1.
            record = json.loads(line, parse_float=str, parse_int=str, parse_constant=lambda _: None)
            records[number] = {column_key(key): value for key, value in record.items()}
        except (ValueError, AttributeError, RecursionError):
            raise VoicesError(f"{path}, line {number}: not a JSON object") from None
    keys = list(dict.fromkeys(key for record in records.values() for key in record))
    return [(0, keys), *((n, [_text(r.get(key)) for key in keys]) for n, r in records.items())]


def _text(value: object) -> str:
    if isinstance(value, list):
        return " and ".join(map(_text, value))
    return "" if value is None or value != value else str(value)
