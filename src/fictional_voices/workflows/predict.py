"""A plain book's speakers, with nothing written."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import polars as pl

from fictional_voices.attribution.attributor import COLUMNS, Attributor, Proposal, attribute_quotes
from fictional_voices.attribution.readable import require_dialogue, require_readable
from fictional_voices.attribution.shipped.attributor import SHIPPED
from fictional_voices.corrections.cast_changes import as_rows
from fictional_voices.corrections.finding import folder_of
from fictional_voices.corrections.folder import BookFolder, as_frame
from fictional_voices.corrections.record import CastRow, Version
from fictional_voices.corrections.revision import Revision
from fictional_voices.corrections.sheet import header_of
from fictional_voices.fiction.book import Book
from fictional_voices.fiction.chapters import chapters_or_runs
from fictional_voices.fiction.character import name_key
from fictional_voices.fiction.excerpts import excerpt_columns
from fictional_voices.fiction.notes import add_note
from fictional_voices.fiction.quote_table import complete, parts_column
from fictional_voices.fiction.traits import GENDER, Traits, with_traits
from fictional_voices.reading.cast_table import read_cast
from fictional_voices.reading.labels import settle_speakers


@dataclass(frozen=True)
class Attributed:
    book: Book
    table: pl.DataFrame
    cast: Sequence[CastRow]
    notes: Sequence[str] = ()

    @classmethod
    def of(cls, book: Book, version: Version, notes: Sequence[str] = ()) -> Self:
        return cls(book, as_frame(version.quotes, book.text), version.cast, notes)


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
        return Attributed.of(book, revision.attribute(path.stem).version, revision.notes)
    people = proposal.cast if cast is None else cast
    table = attribute_quotes(attributor, book, proposal.quotes, people, {}).table(path.stem, book)
    parts = parts_column(book.text, proposal.quotes)
    return Attributed(book, table.with_columns(parts), as_rows(people))


def as_quote_table(attributed: Attributed) -> pl.DataFrame:
    chapters = attributed.table["chapter"]
    parts = [[(p["start"], p["end"]) for p in q] for q in attributed.table["parts"].to_list()]
    aliases = {row.name: ";".join(row.aliases) or None for row in attributed.cast}
    quotes = attributed.table.select(*COLUMNS, "parts").with_columns(
        excerpt_columns(attributed.book.text, parts),
        aliases=pl.col("speaker").replace_strict(aliases, default=None, return_dtype=pl.String),
        predicted=pl.col("confidence") < 1,
        title=pl.lit(attributed.book.title),
    )
    quotes = with_traits(quotes, {name_key(row.name): _traits(row) for row in attributed.cast})
    for note in attributed.notes:
        quotes = add_note(quotes, note)
    if not chapters.dtype.is_integer() or chapters.n_unique() < 2:  # the user's own, or none
        return chapters_or_runs(quotes.with_columns(chapter_label=chapters.cast(pl.String)))
    return quotes.with_columns(
        chapters=pl.col("chapter").max().clip(len(attributed.book.chapter_starts))
    )


def as_corpus(attributed: Attributed) -> pl.DataFrame:
    """The whole quote table, as `read_corpus` would give it."""
    return complete(settle_speakers(as_quote_table(attributed), {}))


def _traits(row: CastRow) -> Traits:
    own = {header_of(column): cell for column, cell in row.cells.items() if header_of(column)}
    return own | {GENDER: row.gender}
