"""The sheets of an xlsx workbook."""

import re
import zipfile
from pathlib import Path

import python_calamine

from fictional_voices.reading.source import UNPACKED_LIMIT, check_size, opened_archive
from fictional_voices.reading.tables.cells import Row, cell_text, check_cells

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')


def read_sheets(path: Path) -> dict[str, list[Row]]:
    """Those that a user sees: a hidden sheet is left out."""
    sheets = {}
    with opened_archive(path, "xlsx workbook", python_calamine.CalamineError) as archive:
        _check_extent(path, archive)
        with python_calamine.load_workbook(path) as book:
            for sheet in book.sheets_metadata:
                if sheet.visible == python_calamine.SheetVisibleEnum.Visible:
                    sheets[sheet.name] = _rows(
                        book.get_sheet_by_name(sheet.name, load_merged_cells=True)
                    )
    return {name: rows for name, rows in sheets.items() if rows} or sheets or {"": []}


def _rows(sheet: python_calamine.CalamineSheet) -> list[Row]:
    rows = [list(map(_text, cells)) for cells in sheet.to_python(skip_empty_area=False)]
    merged = set()
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in range(
            top + 1, min(bottom + 1, len(rows)) if rows and left < len(rows[0]) else 0
        ):
            rows[row][left] = rows[top][left]
            merged.add(row)
    # A row that is all merged into the one above is that same row, made taller.
    return [
        (n + 1, cells) for n, cells in enumerate(rows) if n not in merged or cells != rows[n - 1]
    ]


def _text(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else cell_text(value)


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
