"""CSV and its kin, whichever separator they were saved with."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Literal

from fictional_voices.errors import VoicesError
from fictional_voices.reading.source import FILE_LIMIT, read_text
from fictional_voices.reading.tables.cells import HEADER_WITHIN, Recognise, Row, header_fit


def read_delimited(path: Path, recognise: Recognise) -> list[Row]:
    text = read_text(path)
    csv.field_size_limit(FILE_LIMIT)

    def fit(separator: str) -> tuple[int, int]:
        lines = islice(filter(str.strip, io.StringIO(text)), HEADER_WITHIN)
        rows = [
            next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines
        ]
        return max((header_fit(row, recognise) for row in rows), default=0), len(rows and rows[0])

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
