"""CSV for people to open in a spreadsheet, in which text stays text."""

import re
from pathlib import Path

import polars as pl

from fictional_voices.storage.files import write_text

# A spreadsheet runs a cell that starts like this as a formula, unless an apostrophe leads.
_FORMULA = r"'*\s*[=+@\-\t\r]"


def write_csv(path: Path, frame: pl.DataFrame, header: bool = True) -> None:
    guarded = frame.with_columns(pl.col(pl.String).str.replace(f"^({_FORMULA})", "'${1}"))
    # The byte-order mark is how Excel knows UTF-8.
    write_text(path, "\ufeff" + guarded.write_csv(float_precision=4, include_header=header))


def unguard(cell: str) -> str:
    """A cell's text as it was before `write_csv`."""
    return cell[1:] if re.match(f"'{_FORMULA}", cell) else cell
