"""`voices attribute`: a plain book's speakers, kept in a folder where they can be corrected."""

from collections.abc import Sequence
from pathlib import Path

from fictional_voices.attribution.attributor import Attributor
from fictional_voices.attribution.shipped.attributor import SHIPPED
from fictional_voices.corrections.finding import (
    edits_elsewhere,
    folder_of,
    free_folder,
    holds,
    remember,
)
from fictional_voices.corrections.folder import BookFolder, as_frame
from fictional_voices.corrections.revision import Revised, Revision
from fictional_voices.corrections.saved_quotes import parts_of
from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import Book
from fictional_voices.pipeline.pin import PIN
from fictional_voices.reading.text.headings import chapter_starts
from fictional_voices.report.book_page import write_book
from fictional_voices.storage.folders import exclusive, is_attributed, results_for
from fictional_voices.workflows.predict import Attributed, propose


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
    cast_file: Path | None = None,
    confirm: Sequence[str] = (),
    attributor: Attributor = SHIPPED,
) -> Attributed:
    if path.resolve() in ((out / "book.txt").resolve(), (out / "book.html").resolve()):
        raise VoicesError(f"the results would be written over {path}: give another --out")
    propose(path, book, attributor)  # a book with no speech gets no folder
    with exclusive(out):
        is_new = not BookFolder(out).is_used
        revision = open_revision(out, path, book, attributor)
        if cast_file:
            revision.give_cast(cast_file)
        if confirm:
            revision.confirm(confirm)
        if is_new and (other := edits_elsewhere(path, book.text)):
            revision.notes.append(f"This starts afresh: your edits to this book are in {other}.")
        return write_revised(revision, revision.attribute(path.stem), path)


def open_revision(out: Path, path: Path, book: Book, attributor: Attributor) -> Revision:
    folder = _own_folder(out, path, book)
    folder.refuse_others_files(book.text)
    return Revision(folder, book, attributor)


def write_revised(revision: Revision, revised: Revised, path: Path) -> Attributed:
    """The caller has the folder's lock."""
    folder, book, notes = revision.folder, revision.book, revision.notes
    if revision.is_unaccounted_for:
        notes.append(
            "Nothing records what quotes.csv was written with, so only rows with a confidence "
            f"of 1 count as corrected. The table is kept as {folder.back_up(folder.quotes)}."
        )
    remember(folder, path)
    attributed = Attributed.of(book, folder.write(revised.version, revised.unplaced), notes)
    write_book(book, revised.attribution.quotes, attributed.table, folder.path / "book.html")
    return attributed


def undo_in(out: Path, path: Path, book: Book) -> list[Path]:
    """Gives the copies that it made of tables which were saved since the last run."""
    if not is_attributed(out):
        raise VoicesError(f"{out} has no run to undo")
    with exclusive(out):
        folder = _own_folder(out, path, book)
        version, copies = folder.undo()
        # The page and the copy of the text must match the table that is back.
        text = folder.store.get("edition", version.edition) or ""
        earlier = book if text == book.text else Book(book.title, text, chapter_starts(text))
        write_book(
            earlier,
            list(map(parts_of, version.quotes)),
            as_frame(version.quotes, text),
            out / "book.html",
        )
    return copies


def _own_folder(out: Path, path: Path, book: Book) -> BookFolder:
    folder = BookFolder(out)
    if folder.is_used and not holds(folder, path, book.text):
        other = next(
            iter(folder.store.names("source")), folder.format_1.get("work", "another book")
        )
        raise VoicesError(
            f"{out} holds the results for {Path(other).name}: give another --out. If this is a "
            "new draft of that book, save it over that file, or move that file away."
        )
    return folder
