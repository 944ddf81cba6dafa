"""A book's quotes, if it is a book that attribution can read."""

import re
from pathlib import Path

from fictional_voices.attribution.quotes.speech import find_quotes
from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import Book, Quote
from fictional_voices.fiction.language import is_english
from fictional_voices.reading.registry import read_book


def read_dialogue(path: Path) -> tuple[Book, list[Quote]]:
    book = read_book(path)
    if not is_english(book.text.split("\n")):
        raise VoicesError(f"{path}: this does not seem to be English, which attribution needs")
    quotes = find_quotes(book.text)
    dashes = len(re.findall(r"\n\s*\n[ \t]*(?:[—–―]|--?)[ \t]*\w", book.text))
    if dashes > len(quotes):
        raise VoicesError(
            f"{path}: its dialogue seems to open with dashes, and only dialogue in quotation "
            "marks can be found"
        )
    if len(quotes) < max(1, len(book.text.strip()) / 50_000):
        raise VoicesError(f"{path}: found no dialogue in quotation marks ({len(quotes)} quotes)")
    return book, quotes
