"""Any mix of files to one quote table, predicting the speakers of plain books."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from fictional_voices.reading.columns import Columns
from fictional_voices.reading.corpus import read_quotes


def read_with_books(
    paths: Sequence[Path], columns: Columns, aliases: Path | None, out: Path | None = None
) -> pl.DataFrame:
    """With `out`, predictions are kept there to be corrected."""
    # One book shares its folder with `voices attribute`, and so its corrections.
    nested = len(paths) > 1 or any(path.is_dir() for path in paths)

    def predict(book: Path) -> pl.DataFrame:
        from fictional_voices.workflows.attribute import as_quote_table, attribute_book  # torch

        folder = out / book.stem if out and nested else out
        return as_quote_table(attribute_book(book, folder, reuse=True))

    return read_quotes(paths, columns, aliases, predict=predict)
