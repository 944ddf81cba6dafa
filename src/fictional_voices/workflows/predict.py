"""A plain book's speakers, with nothing written."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from fictional_voices.attribution.attributor import COLUMNS, attribute_quotes
from fictional_voices.attribution.cast.propose import propose_cast
from fictional_voices.attribution.speakers.model import SpeakerModel
from fictional_voices.corrections.finding import folder_of
from fictional_voices.corrections.folder import BookFolder, as_frame
from fictional_voices.corrections.revision import Revision
from fictional_voices.fiction.book import Book, Quote
from fictional_voices.fiction.chapters import chapters_or_runs
from fictional_voices.fiction.notes import add_note
from fictional_voices.reading.cast_table import read_cast


@dataclass(frozen=True)
class Attributed:
    book: Book
    table: pl.DataFrame
    notes: Sequence[str] = ()


def attribute_only(
    path: Path,
    book: Book,
    quotes: list[Quote],
    cast_file: Path | None = None,
    corrected: bool = False,
) -> Attributed:
    """Writes nothing. With `corrected`, it reads any corrections that are beside the book."""
    model = SpeakerModel.read()
    if corrected and (place := folder_of(path, book.text, everywhere=False)):
        revision = Revision(BookFolder(place), book, quotes)
        version, _ = revision.attribute(model, path.stem)
        return Attributed(book, as_frame(version.quotes), revision.notes)
    cast = read_cast(cast_file) if cast_file else propose_cast(book.text, quotes)
    return Attributed(book, attribute_quotes(model, path.stem, book, quotes, cast, {}))


def as_quote_table(attributed: Attributed) -> pl.DataFrame:
    chapters = attributed.table["chapter"]
    quotes = attributed.table.select(COLUMNS).with_columns(
        predicted=True, title=pl.lit(attributed.book.title)
    )
    for note in attributed.notes:
        quotes = add_note(quotes, note)
    if not chapters.dtype.is_integer() or chapters.n_unique() < 2:  # the user's own, or none
        return chapters_or_runs(quotes.with_columns(chapter_label=chapters.cast(pl.String)))
    return quotes.with_columns(
        chapters=pl.col("chapter").max().clip(len(attributed.book.chapter_starts))
    )
