"""Read a book, and say who speaks each of its quotes."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import polars as pl

from fictional_voices.attribution.model.features import extract
from fictional_voices.attribution.model.predict import Model
from fictional_voices.attribution.text.quotes import Quote, find_quotes, quote_text
from fictional_voices.core.errors import VoicesError
from fictional_voices.core.language import is_english
from fictional_voices.corpus.books.book import Book
from fictional_voices.corpus.books.epub import read_epub
from fictional_voices.corpus.books.plain import read_plain
from fictional_voices.corpus.cast import Character
from fictional_voices.corpus.speakers import UNKNOWN

COLUMNS = ("work", "chapter", "start", "end", "speaker", "confidence", "text")
MOST_CHARACTERS = 1000


def read_book(path: Path) -> tuple[Book, list[Quote]]:
    if path.exists() and path.suffix.lower() not in (".txt", ".epub", ".md", ""):
        raise VoicesError(f"{path}: a book must be plain text (.txt) or an EPUB")
    book = read_epub(path) if path.suffix.lower() == ".epub" else read_plain(path)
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


def attribute_quotes(
    work: str, book: Book, quotes: list[Quote], cast: list[Character], known: Mapping[int, str]
) -> pl.DataFrame:
    """`known` gives the speakers of some quotes, by index. Only they get a confidence of 1."""
    if len(cast) > MOST_CHARACTERS:
        raise VoicesError(f"a cast of {len(cast):,} is over the limit of {MOST_CHARACTERS:,}")
    names = [*(person.name for person in cast), UNKNOWN]
    fixed = np.full(len(quotes), -1)
    for index, name in known.items():
        fixed[index] = names.index(name) if name in names else len(cast)
    beliefs = Model.read().predict(extract(book.text, quotes, cast, book.chapter_starts), fixed)
    return pl.DataFrame(
        {
            "work": work,
            "chapter": [bisect_right(book.chapter_starts, quote[0][0]) for quote in quotes],
            "start": [quote[0][0] for quote in quotes],
            "end": [quote[-1][1] for quote in quotes],
            "speaker": [known.get(i, names[who]) for i, who in enumerate(beliefs.argmax(axis=1))],
            "confidence": np.where(
                fixed >= 0, 1, beliefs.max(axis=1).astype(float).clip(0, 0.99)
            ).round(2),
            "text": [quote_text(book.text, quote) for quote in quotes],
        }
    )
