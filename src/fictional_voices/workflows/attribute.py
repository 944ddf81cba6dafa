"""From a plain book to its speakers, keeping the user's corrections."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from fictional_voices.attribution.attributor import COLUMNS, attribute_quotes
from fictional_voices.attribution.cast.propose import propose_cast
from fictional_voices.attribution.quotes.speech import find_quotes
from fictional_voices.attribution.speakers.model import SpeakerModel
from fictional_voices.corrections.finding import folder_of, free_folder, holds, remember
from fictional_voices.corrections.folder import BookFolder, as_frame
from fictional_voices.corrections.revision import Revision
from fictional_voices.corrections.saved_quotes import span_of
from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import Book, Quote, with_parts
from fictional_voices.fiction.chapters import chapters_or_runs
from fictional_voices.fiction.notes import add_note
from fictional_voices.pipeline.pin import PIN
from fictional_voices.reading.cast_table import read_cast
from fictional_voices.reading.text.headings import chapter_starts
from fictional_voices.report.book_page import write_book
from fictional_voices.storage.folders import exclusive, is_attributed, results_for


@dataclass(frozen=True)
class Attributed:
    book: Book
    table: pl.DataFrame
    notes: Sequence[str] = ()


def choose_folder(path: Path, book: Book, usual: Path | None = None) -> Path:
    """Where this book's corrections are, or else where they should go."""
    if any((above / PIN).exists() for above in path.resolve().parents):
        # In a study they must be beside the book, where DVC sees them.
        usual = path.parent / results_for(path)
        return folder_of(path, book.text, everywhere=False) or free_folder(usual, path, book.text)
    likely = [usual] if usual else []
    found = folder_of(path, book.text, *likely)
    return found or free_folder(usual or results_for(path), path, book.text)


def attribute_in(
    out: Path,
    path: Path,
    book: Book,
    quotes: list[Quote],
    cast_file: Path | None = None,
    confirm: Sequence[str] = (),
) -> Attributed:
    if path.resolve() in ((out / "book.txt").resolve(), (out / "book.html").resolve()):
        raise VoicesError(f"the results would be written over {path}: give another --out")
    with exclusive(out):
        folder = _own_folder(out, path, book)
        folder.refuse_others_files(book.text)
        is_new, revision = not folder.is_used, Revision(folder, book, quotes)
        if cast_file:
            revision.give_cast(cast_file)
        if confirm:
            revision.confirm(confirm)
        version, settled = revision.attribute(SpeakerModel.read(), path.stem)
        notes = revision.notes
        if revision.is_unaccounted_for:
            notes.append(
                "Nothing records what quotes.csv was written with, so only rows with a confidence "
                f"of 1 count as corrected. The table is kept as {folder.back_up(folder.quotes)}."
            )
        if is_new and (other := folder_of(path, book.text)) and BookFolder(other).has_edits:
            notes.append(f"This starts afresh: your edits to this book are in {other}.")
        remember(folder, path)
        table = as_frame(folder.write(version, settled.unplaced).quotes)
        write_book(book, settled.quotes, table, out / "book.html")
    return Attributed(book, table, notes)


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


def undo_in(out: Path, path: Path, book: Book) -> None:
    if not is_attributed(out):
        raise VoicesError(f"{out} has no run to undo")
    with exclusive(out):
        folder = _own_folder(out, path, book)
        version = folder.undo()
        # The page and the copy of the text must match the table that is back.
        text = folder.store.get("edition", version.edition) or ""
        earlier = book if text == book.text else Book(book.title, text, chapter_starts(text))
        quotes = with_parts([span_of(cells) for cells in version.quotes], find_quotes(text))
        write_book(earlier, quotes, as_frame(version.quotes), out / "book.html")


def _own_folder(out: Path, path: Path, book: Book) -> BookFolder:
    folder = BookFolder(out)
    if folder.is_used and not holds(folder, path, book.text):
        other = folder.store.get("about", "source") or folder.format_1.get("work", "another book")
        raise VoicesError(
            f"{out} holds the results for {Path(other).name}: give another --out. If this is a "
            "new draft of that book, save it over that file, or move that file away."
        )
    return folder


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
