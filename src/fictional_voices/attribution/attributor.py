"""What is asked of a model, and the table that is made of its answers."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import polars as pl

from fictional_voices.attribution.arrays import PersonIds
from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import Book, Quote, quote_text
from fictional_voices.fiction.character import UNKNOWN, Character
from fictional_voices.vectors import Vectors

COLUMNS = ("work", "chapter", "start", "end", "speaker", "confidence", "text")
MOST_CHARACTERS = 1000


@dataclass(frozen=True)
class Proposal:
    quotes: list[Quote]
    cast: list[Character]


@dataclass(frozen=True)
class Guess:
    beliefs: Vectors  # [quotes, people]: the cast, then anyone else
    confidence: Vectors  # [quotes]: that the likeliest is right, doubt about the cast included


class Attributor(Protocol):
    def propose(self, book: Book) -> Proposal:
        """From the bare text."""

    def guess(
        self, book: Book, quotes: list[Quote], cast: list[Character], known: PersonIds
    ) -> Guess:
        """The quotes and the cast may be the user's. `known` is -1 where nobody is given."""


def attribute_quotes(
    attributor: Attributor,
    work: str,
    book: Book,
    quotes: list[Quote],
    cast: list[Character],
    known: Mapping[int, str],
) -> pl.DataFrame:
    """`known` gives the speakers of some quotes, by index. Only they get a confidence of 1."""
    if len(cast) > MOST_CHARACTERS:
        raise VoicesError(f"a cast of {len(cast):,} is over the limit of {MOST_CHARACTERS:,}")
    names = [*(person.name for person in cast), UNKNOWN]
    fixed = np.full(len(quotes), -1)
    for index, name in known.items():
        fixed[index] = names.index(name) if name in names else len(cast)
    guess = attributor.guess(book, quotes, cast, fixed)
    likeliest = guess.beliefs.argmax(axis=1)
    return pl.DataFrame(
        {
            "work": work,
            "chapter": [bisect_right(book.chapter_starts, quote[0][0]) for quote in quotes],
            "start": [quote[0][0] for quote in quotes],
            "end": [quote[-1][1] for quote in quotes],
            "speaker": [known.get(i, names[who]) for i, who in enumerate(likeliest)],
            "confidence": np.where(
                fixed >= 0, 1, guess.confidence.astype(float).clip(0, 0.99)
            ).round(2),
            "text": [quote_text(book.text, quote) for quote in quotes],
        }
    )
