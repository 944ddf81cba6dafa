"""`voices export`: a book with its corrections, in forms that other programs take."""

from collections.abc import Sequence
from pathlib import Path

from fictional_voices.corrections.cast_changes import as_people
from fictional_voices.corrections.folder import BookFolder
from fictional_voices.corrections.saved_quotes import parts_of
from fictional_voices.export.forms import write_form
from fictional_voices.export.spoken_book import Line, SpokenBook
from fictional_voices.fiction.book import Book
from fictional_voices.storage.folders import exclusive
from fictional_voices.workflows.attribute import attribute_in


def export_from(out: Path, path: Path, book: Book, forms: Sequence[str]) -> list[str]:
    """Any edits are taken in first. Returns what the user should be told."""
    return [*attribute_in(out, path, book).notes, *export_latest(out, path, book, forms)]


def export_latest(out: Path, path: Path, book: Book, forms: Sequence[str]) -> list[str]:
    with exclusive(out):
        version = BookFolder(out).store.latest
        assert version
        lines = [
            Line(parts_of(row), row["speaker"], float(row["confidence"]), row["text"])
            for row in version.quotes
        ]
        spoken = SpokenBook(path.name, book, lines, as_people(version.cast))
        told = [f"Wrote {write_form(form, spoken, out)}." for form in forms]
    if guessed := sum(line.confidence < 1 for line in lines):
        told.append(f"{guessed:,} of the {len(lines):,} speakers are predicted and not confirmed.")
    return told
