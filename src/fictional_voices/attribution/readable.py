"""Is a book one that attribution can read? This needs no model."""

import re
from pathlib import Path

from fictional_voices.attribution.text.marks import quoted_spans
from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import Book
from fictional_voices.fiction.language import is_english
from fictional_voices.reading.columns import Columns
from fictional_voices.reading.corpus import NoDialogueError
from fictional_voices.reading.registry import read_source

_LONGEST_NOTE = 20_000  # letters


def read_book(path: Path) -> Book:
    book = read_source(path, Columns())
    if not isinstance(book, Book):
        raise VoicesError(
            f"{path} is a play, a script or a table that already names its speakers, so there "
            "is nothing to attribute: give it to `voices analyse`"
        )
    return book


def require_readable(path: Path, book: Book) -> None:
    if not is_english(book.text.split("\n")):
        raise _refusal(path, book, "this does not seem to be English, which attribution needs")
    # Whatever else is speech, a line that opens its paragraph or ends in punctuation may be.
    spans = [
        (start, end)
        for start, end in quoted_spans(book.text)
        if not book.text[end - 1].isalnum() or book.text[max(start - 2, 0) : start - 1] in "\n"
    ]
    if len(re.findall(r"\n\s*\n[ \t]*(?:[—–―]|--?)[ \t]*\w", book.text)) > len(spans):
        raise _refusal(
            path,
            book,
            "its dialogue seems to open with dashes, and only dialogue in quotation marks can be "
            "found",
        )
    require_dialogue(path, book, len(spans))


def require_dialogue(path: Path, book: Book, quotes: int) -> None:
    if quotes < max(1, len(book.text.strip()) / 50_000):
        raise _refusal(path, book, f"found no dialogue in quotation marks ({quotes} quotes)")


def _refusal(path: Path, book: Book, reason: str) -> VoicesError:
    kind = NoDialogueError if len(book.text) < _LONGEST_NOTE else VoicesError
    return kind(f"{path}: {reason}")
