"""A book's quotes, if it is a book that attribution can read."""

import re
from pathlib import Path

from fictional_voices.attribution.quotes.speech import find_quotes
from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import Book, Quote
from fictional_voices.fiction.language import is_english
from fictional_voices.reading.columns import Columns
from fictional_voices.reading.corpus import NoDialogueError
from fictional_voices.reading.registry import read_source

_LONGEST_NOTE = 20_000  # letters


def read_dialogue(path: Path) -> tuple[Book, list[Quote]]:
    book = read_source(path, Columns())
    if not isinstance(book, Book):
        raise VoicesError(
            f"{path} is a play, a script or a table that already names its speakers, so there "
            "is nothing to attribute: give it to `voices analyse`"
        )
    return book, find_dialogue(path, book)


def find_dialogue(path: Path, book: Book) -> list[Quote]:
    refusal = NoDialogueError if len(book.text) < _LONGEST_NOTE else VoicesError
    if not is_english(book.text.split("\n")):
        raise refusal(f"{path}: this does not seem to be English, which attribution needs")
    quotes = find_quotes(book.text)
    dashes = len(re.findall(r"\n\s*\n[ \t]*(?:[—–―]|--?)[ \t]*\w", book.text))
    if dashes > len(quotes):
        raise refusal(
            f"{path}: its dialogue seems to open with dashes, and only dialogue in quotation "
            "marks can be found"
        )
    if len(quotes) < max(1, len(book.text.strip()) / 50_000):
        raise refusal(f"{path}: found no dialogue in quotation marks ({len(quotes)} quotes)")
    return quotes
