"""A character's distinctive words and phrases.

Log-odds weighted by their uncertainty, with the work as prior (Monroe, Colaresi and
Quinn, 2008).
"""

import math
import re
from collections import Counter
from dataclasses import dataclass
from itertools import chain, pairwise

from fictional_voices.fiction.language import mend_apostrophes
from fictional_voices.vectors import Rows

_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
_CLAUSE_END = re.compile(r"[,.;:!?()\u2014]|--")
_PRIOR_WORDS = 1000
_FEWEST_USES = 3
_SHOWN = 8
_EXAMPLE_WORDS = 13


@dataclass(frozen=True)
class Phrase:
    phrase: str
    words: int
    uses: int
    uses_by_others: int
    z: float
    row: int  # of an example


def _phrases(text: str) -> tuple[list[str], int]:
    """Its runs of one to three words within a clause, and how many words it has."""
    phrases, total = list[str](), 0
    for words in map(_WORD.findall, _CLAUSE_END.split(text.lower())):
        total += len(words)
        phrases += words
        phrases += map(" ".join, pairwise(words))
        phrases += map(" ".join, zip(words, words[1:], words[2:], strict=False))
    return phrases, total


def log_odds_z(own: int, own_total: int, rest: int, rest_total: int) -> float:
    prior = _PRIOR_WORDS * (own + rest) / (own_total + rest_total)

    def log_odds(count: int, total: int) -> float:
        return math.log((count + prior) / max(total + _PRIOR_WORDS - count - prior, 1e-9))

    gap = log_odds(own, own_total) - log_odds(rest, rest_total)
    return gap / math.sqrt(1 / (own + prior) + 1 / (rest + prior))


class Vocabulary:
    def __init__(self, texts: list[str], among: Rows) -> None:
        """`among` are the rows that any others are compared with."""
        self._uses, self._lengths = zip(*map(_phrases, mend_apostrophes(texts)), strict=True)
        self._all = self._count(among)

    def _count(self, rows: Rows) -> tuple[Counter[str], int]:
        uses = Counter(chain.from_iterable(self._uses[row] for row in rows))
        return uses, sum(self._lengths[row] for row in rows)

    def words(self, rows: Rows) -> Counter[str]:
        return Counter(use for row in rows for use in self._uses[row] if " " not in use)

    def distinctive(self, rows: Rows, among: Rows | None = None) -> list[Phrase]:
        own, total = self._count(rows)
        every, whole = self._all if among is None else self._count(among)
        z = {
            phrase: log_odds_z(uses, total, every[phrase] - uses, whole - total)
            for phrase, uses in own.items()
            if uses >= _FEWEST_USES
        }
        ranked = sorted((p for p in z if z[p] >= 1.96), key=lambda p: (-z[p], -len(p), p))
        words = [phrase for phrase in ranked if " " not in phrase][:_SHOWN]
        longer: list[str] = []
        for phrase in (phrase for phrase in ranked if " " in phrase):
            if len(longer) < _SHOWN and not any(phrase in p or p in phrase for p in longer):
                longer.append(phrase)
        handiest = sorted(rows.tolist(), key=lambda row: abs(self._lengths[row] - _EXAMPLE_WORDS))

        def example(phrase: str) -> int:
            return int(next(row for row in handiest if phrase in self._uses[row]))

        return [
            Phrase(p, p.count(" ") + 1, own[p], every[p] - own[p], z[p], example(p))
            for p in words + longer
        ]
