"""Every format that is read. A new one is a module in `formats/` and a line here."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import Book
from fictional_voices.reading.columns import Columns
from fictional_voices.reading.formats import booknlp, epub, pdnc, plain_text, table
from fictional_voices.reading.formats.tei.speeches import read_tei
from fictional_voices.reading.tables.grid import TABLE_SUFFIXES


@dataclass(frozen=True)
class DialogueFormat:
    """One that names its speakers. It is read as a frame for each work."""

    suffixes: tuple[str, ...]
    read: Callable[[Path, Columns], list[pl.DataFrame]]
    beside: Callable[[Path], Iterable[Path]] = lambda path: ()  # other files that it reads


@dataclass(frozen=True)
class BookFormat:
    """Running text, whose speakers attribution has to find."""

    suffixes: tuple[str, ...]
    read: Callable[[Path], Book]
    searched: bool = True  # in a folder; otherwise it is read only when named


_TABLE = DialogueFormat(TABLE_SUFFIXES, table.read_table)
_PDNC = DialogueFormat((), pdnc.read_pdnc, pdnc.index_file)  # a folder
FORMATS: tuple[DialogueFormat | BookFormat, ...] = (
    _TABLE,
    DialogueFormat((".xml", ".tei"), read_tei),
    DialogueFormat((".quotes",), booknlp.read_booknlp, booknlp.companions),
    BookFormat((".txt",), plain_text.read_plain),
    BookFormat((".epub",), epub.read_epub),
    BookFormat((".md", ""), plain_text.read_plain, searched=False),  # often a folder's notes
)


def format_of(path: Path) -> DialogueFormat | BookFormat | None:
    if path.is_dir():
        return _PDNC
    return next((f for f in FORMATS if path.suffix.lower() in f.suffixes), None)


def suffixes(formats: Iterable[DialogueFormat | BookFormat] = FORMATS) -> str:
    return ", ".join(suffix for known in formats for suffix in known.suffixes if suffix)


def read_source(path: Path, columns: Columns) -> list[pl.DataFrame] | None:
    """Each work in a file or a PDNC-layout folder; None for a book, which names no speakers."""
    found = format_of(path)
    if found is None:
        raise VoicesError(f"{path}: unknown format; known are {suffixes()}")
    if path.suffix.lower() == ".txt" and table.has_dialogue_header(path, columns):
        found = _TABLE
    return found.read(path, columns) if isinstance(found, DialogueFormat) else None


def read_book(path: Path) -> Book:
    if not path.is_file():
        raise VoicesError(f"{path}: no such file")
    if not isinstance(found := format_of(path), BookFormat):
        books = suffixes(f for f in FORMATS if isinstance(f, BookFormat))
        raise VoicesError(f"{path}: a book must be plain text or an EPUB ({books})")
    return found.read(path)


def files_beside(source: Path) -> list[Path]:
    """The other files that reading this one opens."""
    found = format_of(source)
    others = found.beside(source) if isinstance(found, DialogueFormat) else ()
    return [file for file in others if file.is_file()]
