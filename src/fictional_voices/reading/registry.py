"""Every format that is read. A new one is a module in `formats/` and a line here."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import Book
from fictional_voices.reading.columns import Columns
from fictional_voices.reading.formats import booknlp, litbank, pdnc
from fictional_voices.reading.formats.epub import read_epub
from fictional_voices.reading.formats.fountain import read_fountain
from fictional_voices.reading.formats.html import read_html
from fictional_voices.reading.formats.markdown import read_markdown
from fictional_voices.reading.formats.plain_text import read_plain
from fictional_voices.reading.formats.table import has_dialogue_header, read_table
from fictional_voices.reading.formats.tei.document import read_tei
from fictional_voices.reading.formats.word import read_word
from fictional_voices.reading.tables.grid import TABLE_SUFFIXES
from fictional_voices.reading.text.book_title import from_file_name, title_of
from fictional_voices.reading.text.script import read_script

Works = list[pl.DataFrame]  # each with some of the quote table's columns


@dataclass(frozen=True)
class Format:
    suffixes: tuple[str, ...]
    read: Callable[[Path, Columns], Works | Book]
    annotated: bool = False  # in a folder, it stands in for a plain book of the same name
    beside: Callable[[Path], Iterable[Path]] = lambda path: ()  # other files that it reads


def _read_txt(path: Path, columns: Columns) -> Works | Book:
    return (read_table if has_dialogue_header(path, columns) else read_plain)(path, columns)


_PDNC = Format((), pdnc.read_pdnc, True, pdnc.index_file)  # a folder
FORMATS = (
    Format(TABLE_SUFFIXES, read_table, annotated=True),
    Format((".xml", ".tei"), read_tei, annotated=True),
    Format((".quotes",), booknlp.read_booknlp, True, booknlp.companions),
    Format((".ann",), litbank.read_litbank, True, litbank.companions),
    Format((".fountain",), read_fountain, annotated=True),
    Format((".txt", ""), _read_txt),
    Format((".epub",), read_epub),
    Format((".docx",), read_word),
    Format((".md", ".markdown"), read_markdown),
    Format((".html", ".htm", ".xhtml"), read_html),
)
SUFFIXES = ", ".join(suffix for known in FORMATS for suffix in known.suffixes if suffix)
_ADVICE = {
    ".pdf": "make plain text of it first, with `pdftotext` or Calibre's `ebook-convert`",
    **dict.fromkeys((".doc", ".odt", ".rtf", ".pages"), "save it as .docx"),
    **dict.fromkeys((".mobi", ".azw3"), "make an EPUB of it, with Calibre's `ebook-convert`"),
    **dict.fromkeys((".xls", ".ods", ".numbers"), "save it as .xlsx or .csv"),
}


def format_of(path: Path) -> Format | None:
    if path.is_dir():
        return _PDNC
    return next((f for f in FORMATS if path.suffix.lower() in f.suffixes), None)


def read_source(path: Path, columns: Columns) -> Works | Book:
    """A file or a PDNC-layout folder: its works if it names its speakers, and otherwise a book."""
    if not path.exists():
        raise VoicesError(f"{path}: no such file")
    if (known := format_of(path)) is None:
        advice = _ADVICE.get(path.suffix.lower(), f"known are {SUFFIXES}")
        raise VoicesError(f"{path}: unknown format; {advice}")
    found = known.read(path, columns)
    if not isinstance(found, Book):
        return [_titled(quotes, path.stem) for quotes in found]
    if found.title == path.stem:
        found = replace(found, title=title_of(found) or from_file_name(path.stem))
    script = read_script(path.stem, found)
    return found if script is None else [script]


def _titled(quotes: pl.DataFrame, stem: str) -> pl.DataFrame:
    title = quotes.get_column("title" if "title" in quotes.columns else "work").first()
    return quotes.with_columns(title=pl.lit(from_file_name(stem))) if title == stem else quotes


def files_beside(source: Path) -> list[Path]:
    """The other files that reading this one opens."""
    known = format_of(source)
    return [file for file in (known.beside(source) if known else ()) if file.is_file()]
