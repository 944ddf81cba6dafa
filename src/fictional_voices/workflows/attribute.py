"""From a plain book to its speakers, keeping the user's corrections."""

from pathlib import Path

import polars as pl

from fictional_voices.attribution.attributor import COLUMNS, attribute_quotes
from fictional_voices.attribution.cast.propose import propose_cast
from fictional_voices.attribution.dialogue import read_dialogue
from fictional_voices.attribution.speakers.model import SpeakerModel
from fictional_voices.corrections.apply import Attributed, attribute_in_folder, folder_for
from fictional_voices.corrections.folder import BookFolder
from fictional_voices.errors import VoicesError
from fictional_voices.fiction.chapters import chapters_or_runs
from fictional_voices.reading.cast_table import read_cast
from fictional_voices.report.book_page import write_book
from fictional_voices.storage.folders import exclusive


def attribute_book(
    path: Path, out: Path | None, cast_file: Path | None = None, reuse: bool = False
) -> Attributed:
    """With no `out`, no corrections are read, and nothing is written.

    With `reuse`, a folder that already holds this book's corrections is used in its place.
    """
    (book, quotes), model = read_dialogue(path), SpeakerModel.read()
    if out is None:
        cast = read_cast(cast_file) if cast_file else propose_cast(book.text, quotes)
        return Attributed(book, quotes, attribute_quotes(model, path.stem, book, quotes, cast, {}))
    out = folder_for(path, book, out) if reuse else out
    if path.resolve() == (out / "book.txt").resolve():
        raise VoicesError(f"the results would be written over {path}: give another --out")
    with exclusive(out):
        done = attribute_in_folder(model, path.stem, book, quotes, BookFolder(out), cast_file)
        write_book(book, done.quotes, done.table, out / "book.html")
    return done


def as_quote_table(attributed: Attributed) -> pl.DataFrame:
    chapters = attributed.table["chapter"]
    quotes = attributed.table.select(COLUMNS).with_columns(
        predicted=True, title=pl.lit(attributed.book.title)
    )
    if not chapters.dtype.is_integer() or chapters.n_unique() < 2:  # the user's own, or none
        return chapters_or_runs(quotes.with_columns(chapter_label=chapters.cast(pl.String)))
    return quotes.with_columns(
        chapters=pl.col("chapter").max().clip(len(attributed.book.chapter_starts))
    )
