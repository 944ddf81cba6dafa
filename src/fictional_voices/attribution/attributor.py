"""What is asked of a model, and the table that is made of its answers."""

from bisect import bisect_right
from collections.abc import Callable, Mapping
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
_LEAST_BELIEF, _MOST_LIKELY = 0.02, 5

Likely = tuple[tuple[str, float], ...]  # names and beliefs, the likeliest first


@dataclass(frozen=True)
class Proposal:
    quotes: list[Quote]
    cast: list[Character]


@dataclass(frozen=True)
class Guess:
    beliefs: Vectors  # [quotes, people]: the cast, then anyone else
    confidence: Vectors  # [quotes]: that the likeliest is right, doubt about the cast included
    # If the model can: the guess with other speakers known, quickly, from the lines near them.
    revise: Callable[[PersonIds], "Guess"] | None = None


class Attributor(Protocol):
    def propose(self, book: Book) -> Proposal:
        """From the bare text."""

    def guess(
        self, book: Book, quotes: list[Quote], cast: list[Character], known: PersonIds
    ) -> Guess:
        """The quotes and the cast may be the user's. `known` is -1 where nobody is given."""


@dataclass(frozen=True)
class Attribution:
    """A guess, and what it is about."""

    quotes: list[Quote]
    names: list[str]  # the cast, then anyone else
    known: Mapping[int, str]  # the speakers that were given, by quote
    guess: Guess

    def revised(self, known: Mapping[int, str]) -> "Attribution":
        if not self.guess.revise:
            return self
        guess = self.guess.revise(_person_ids(known, self.names, len(self.quotes)))
        return Attribution(self.quotes, self.names, known, guess)

    def likely(self) -> list[Likely]:
        order = np.argsort(-self.guess.beliefs, axis=1, kind="stable")[:, :_MOST_LIKELY]
        beliefs = np.take_along_axis(self.guess.beliefs, order, axis=1).astype(float).round(2)
        counts = (beliefs >= _LEAST_BELIEF).sum(axis=1).clip(1)
        return [
            tuple(zip(map(self.names.__getitem__, people[:count]), shares, strict=False))
            for people, shares, count in zip(order.tolist(), beliefs.tolist(), counts, strict=True)
        ]

    def confidence(self) -> list[float]:
        """Only a speaker who was given has 1."""
        guessed = self.guess.confidence.astype(float).clip(0, 0.99).round(2).tolist()
        return [1.0 if i in self.known else sure for i, sure in enumerate(guessed)]

    def table(self, work: str, book: Book) -> pl.DataFrame:
        likeliest = enumerate(self.guess.beliefs.argmax(axis=1))
        return pl.DataFrame(
            {
                "work": work,
                "chapter": [bisect_right(book.chapter_starts, q[0][0]) for q in self.quotes],
                "start": [quote[0][0] for quote in self.quotes],
                "end": [quote[-1][1] for quote in self.quotes],
                "speaker": [self.known.get(i, self.names[who]) for i, who in likeliest],
                "confidence": self.confidence(),
                "text": [quote_text(book.text, quote) for quote in self.quotes],
            }
        )


def attribute_quotes(
    attributor: Attributor,
    book: Book,
    quotes: list[Quote],
    cast: list[Character],
    known: Mapping[int, str],
) -> Attribution:
    if len(cast) > MOST_CHARACTERS:
        raise VoicesError(f"a cast of {len(cast):,} is over the limit of {MOST_CHARACTERS:,}")
    names = [*(person.name for person in cast), UNKNOWN]
    guess = attributor.guess(book, quotes, cast, _person_ids(known, names, len(quotes)))
    return Attribution(quotes, names, known, guess)


def _person_ids(known: Mapping[int, str], names: list[str], quotes: int) -> PersonIds:
    ids, index = np.full(quotes, -1), {name: i for i, name in enumerate(names)}
    for quote, name in known.items():
        ids[quote] = index.get(name, len(names) - 1)
    return ids
