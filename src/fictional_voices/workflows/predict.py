"""A plain book's speakers, with nothing written."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from fictional_voices.attribution.attributor import COLUMNS, Attributor, Proposal, attribute_quotes
from fictional_voices.attribution.readable import require_dialogue, require_readable
from fictional_voices.attribution.shipped.attributor import SHIPPED
from fictional_voices.corrections.finding import folder_of
from fictional_voices.corrections.folder import BookFolder, as_frame
from fictional_voices.corrections.revision import Revision
from fictional_voices.fiction.book import Book
from fictional_voices.fiction.chapters import chapters_or_runs
from fictional_voices.fiction.notes import add_note
from fictional_voices.fiction.quote_table import parts_column
from fictional_voices.reading.cast_table import read_cast


@dataclass(frozen=True)
class Attributed:
    book: Book
    table: pl.DataFrame
    notes: Sequence[str] = ()


def propose(path: Path, book: Book, attributor: Attributor) -> Proposal:
    require_readable(path, book)
    proposal = attributor.propose(book)
    require_dialogue(path, book, len(proposal.quotes))
    return proposal


def attribute_only(
    path: Path,
    book: Book,
    cast_file: Path | None = None,
    corrected: bool = False,
    attributor: Attributor = SHIPPED,
) -> Attributed:
    """Writes nothing. With `corrected`, it reads any corrections that are beside the book."""
    cast = read_cast(cast_file) if cast_file else None
    proposal = propose(path, book, attributor)
    if corrected and (place := folder_of(path, book.text, everywhere=False)):
        revision = Revision(BookFolder(place), book, attributor)
        version = revision.attribute(path.stem).version
        return Attributed(book, as_frame(version.quotes, book.text), revision.notes)
    people = proposal.cast if cast is None else cast
    table = attribute_quotes(attributor, book, proposal.quotes, people, {}).table(path.stem, book)
    return Attributed(book, table.with_columns(parts_column(book.text, proposal.quotes)))


def as_quote_table(attributed: Attributed) -> pl.DataFrame:
    chapters = attributed.table["chapter"]
    quotes = attributed.table.select(*COLUMNS, "parts").with_columns(
        predicted=True, title=pl.lit(attributed.book.title)
    )
    for note in attributed.notes:
        quotes = add_note(quotes, note)
    if not chapters.dtype.is_integer() or chapters.n_unique() < 2:  # the user's own, or none
        return chapters_or_runs(quotes.with_columns(chapter_label=chapters.cast(pl.String)))
    return quotes.with_columns(
        chapters=pl.col("chapter").max().clip(len(attributed.book.chapter_starts))
    )
