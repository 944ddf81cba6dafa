"""Any mix of files to one quote table, predicting the speakers of plain books."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from fictional_voices.fiction.book import Book
from fictional_voices.fiction.notes import add_note
from fictional_voices.reading.columns import Columns
from fictional_voices.reading.corpus import read_quotes

# Each imports the model, and so torch, only when it meets a book.


def predict_afresh(path: Path, book: Book) -> pl.DataFrame:
    from fictional_voices.workflows.predict import as_quote_table, attribute_only

    return as_quote_table(attribute_only(path, book))


def read_for_report(
    paths: Sequence[Path], columns: Columns, aliases: Path | None, out: Path, is_default: bool
) -> tuple[pl.DataFrame, Path, bool]:
    """Predictions are kept to be corrected.

    Also gives the folder for the report, and whether its one book is attributed there.
    """
    alone = len(paths) == 1 and not paths[0].is_dir()
    folders = [out]

    def predict(path: Path, book: Book) -> pl.DataFrame:
        from fictional_voices.workflows.attribute import attribute_in, choose_folder
        from fictional_voices.workflows.predict import as_quote_table

        folders.append(folder := choose_folder(path, book, out if alone else out / path.stem))
        table = as_quote_table(attribute_in(folder, path, book))
        return table if folder == out else add_note(table, f"Correct its speakers in {folder}.")

    quotes = read_quotes(paths, columns, aliases, predict=predict)
    # One book shares its folder with `voices attribute`, wherever that is.
    report = folders[-1] if alone and is_default else out
    return quotes, report, alone and folders[1:] == [report]
