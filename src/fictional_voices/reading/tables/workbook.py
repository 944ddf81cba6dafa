"""The sheets of an xlsx workbook."""

import io
import re
import zipfile
import zlib
from pathlib import Path

import fastexcel

from fictional_voices.errors import VoicesError
from fictional_voices.reading.source import UNPACKED_LIMIT, check_size, read_bytes
from fictional_voices.reading.tables.cells import Row, check_cells, frame_rows

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')


def read_sheets(path: Path) -> dict[str, list[Row]]:
    data, sheets = read_bytes(path), {}
    try:
        _check_extent(path, zipfile.ZipFile(io.BytesIO(data)))
        book = fastexcel.read_excel(data)
        for name in book.sheet_names:
            sheet = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            sheets[name] = list(frame_rows(sheet.to_polars()))
    except (fastexcel.FastExcelError, zipfile.BadZipFile, zlib.error, RuntimeError):
        raise VoicesError(f"{path}: not a readable xlsx workbook") from None
    return {name: rows for name, rows in sheets.items() if rows} or sheets


def _check_extent(path: Path, archive: zipfile.ZipFile) -> None:
    """A sheet is loaded as a full rectangle, so one stray cell far away would take all memory."""
    parts = archive.infolist()
    check_size(f"{path}, unpacked", sum(part.file_size for part in parts), UNPACKED_LIMIT)
    for part in parts:
        if cells := _FILLED_CELL.findall(archive.read(part)):
            letters = max({column for column, _ in cells}, key=lambda c: (len(c), c)).decode()
            columns = sum((ord(letter) - 64) * 26**i for i, letter in enumerate(letters[::-1]))
            rows = max(int(row) for _, row in cells)
            check_cells(f"{path}, with cells as far as {letters}{rows}", rows, columns)
