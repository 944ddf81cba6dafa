"""A work's speech as arrays: who says each line, in which chapter, and how surely."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from fictional_voices.fiction.chapters import equal_runs
from fictional_voices.vectors import Rows, Values, Vectors

FEWEST_WORDS, FEWEST_QUOTES, FEWEST_CHAPTERS = 150, 6, 3
SURE = 0.8
# In a script with no spaces, each letter is taken for a word.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
WORDS = pl.col("text").str.count_matches(
    rf"[{_UNSPACED}]|[^\s{_UNSPACED}\u3000-\u303f\uff01-\uff1f]+"
)


@dataclass(frozen=True)
class Speech:
    vectors: Vectors
    chapter_of: Rows  # from 0, with no gaps; equal runs of quotes, if the work has too few
    words: Rows
    weights: Values  # the confidence in each line's speaker: 1 unless that is predicted
    people: dict[str, Rows]  # the characters, the most talkative first

    @classmethod
    def of(cls, quotes: pl.DataFrame, vectors: Vectors) -> Self:
        words = quotes.select(WORDS).to_series()
        is_divided = quotes["chapter"].n_unique() >= FEWEST_CHAPTERS
        people = (
            quotes.select("name", "character", words=words)
            .with_row_index("rows")
            .filter("character")
            .group_by("name", maintain_order=True)
            .agg("rows", pl.col("words").sum())
            .sort("words", descending=True, maintain_order=True)
        )
        return cls(
            vectors,
            np.unique(
                (quotes if is_divided else equal_runs(quotes))["chapter"], return_inverse=True
            )[1],
            words.to_numpy().astype(np.intp),
            quotes["confidence"].fill_null(1).clip(0.01).to_numpy(),
            {name: np.array(rows) for name, rows, _ in people.rows()},
        )

    @property
    def chapters(self) -> int:
        return int(self.chapter_of.max()) + 1

    def sums(self, sets: Sequence[Rows]) -> tuple[Vectors, Values]:
        """Of each set's weighted vectors, and of its weights."""
        rows = np.concatenate([np.zeros(0, np.intp), *sets])
        starts = np.cumsum([0, *map(len, sets)])
        weights = self.weights[rows].astype(np.float32)
        members = csr_array((weights, rows, starts), (len(sets), len(self.vectors)))
        return members @ self.vectors, members.sum(axis=1, dtype=float)

    def surely(self, rows: Rows) -> Rows:
        return rows[self.weights[rows] >= SURE]

    def shortfall(self, name: str) -> str | None:
        """Why there is too little of their speech to judge."""
        rows = self.people[name]
        if self.words[rows].sum() < FEWEST_WORDS:
            return "words"
        if len(np.unique(self.chapter_of[rows])) < FEWEST_CHAPTERS:
            return "chapters"
        return "quotes" if len(rows) < FEWEST_QUOTES else None

    @cached_property
    def talkers(self) -> dict[str, Rows]:
        return {name: rows for name, rows in self.people.items() if not self.shortfall(name)}
