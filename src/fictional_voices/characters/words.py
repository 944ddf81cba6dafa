"""A character's distinctive words and phrases.

Log-odds weighted by their uncertainty, with the work as prior (Monroe, Colaresi and
Quinn, 2008).
"""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from fictional_voices.core.language import mend_apostrophes
from fictional_voices.core.vectors import Rows

_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
_PRIOR_WORDS = 1000
_FEWEST_USES = 3
_SHOWN = 8


@dataclass(frozen=True)
class Phrase:
    phrase: str
    words: int
    uses: int
    uses_by_others: int
    z: float
    example: str


def _phrases(text: str) -> Iterator[str]:
    for clause in re.split(r"[,.;:!?()\u2014]|--", text.lower()):
        words = _WORD.findall(clause)
        for size in (1, 2, 3):
            for i in range(len(words) - size + 1):
                yield " ".join(words[i : i + size])


def log_odds_z(own: int, own_total: int, rest: int, rest_total: int) -> float:
    prior = _PRIOR_WORDS * (own + rest) / (own_total + rest_total)

    def log_odds(count: int, total: int) -> float:
        return math.log((count + prior) / max(total + _PRIOR_WORDS - count - prior, 1e-9))

    gap = log_odds(own, own_total) - log_odds(rest, rest_total)
    return gap / math.sqrt(1 / (own + prior) + 1 / (rest + prior))


class Vocabulary:
    def __init__(self, texts: list[str]) -> None:
        self._texts = texts
        self._uses = [Counter(_phrases(text)) for text in mend_apostrophes(texts)]
        self._all = self._count(range(len(texts)))
        self._total = _words_in(self._all)

    def _count(self, rows: Rows | range) -> Counter[str]:
        return Counter(phrase for row in rows for phrase in self._uses[row].elements())

    def distinctive(self, rows: Rows) -> list[Phrase]:
        own = self._count(rows)
        total = _words_in(own)
        z = {
            phrase: log_odds_z(uses, total, self._all[phrase] - uses, self._total - total)
            for phrase, uses in own.items()
            if uses >= _FEWEST_USES
        }
        ranked = sorted((p for p in z if z[p] >= 1.96), key=lambda p: (-z[p], -len(p), p))
        words = [phrase for phrase in ranked if " " not in phrase][:_SHOWN]
        longer: list[str] = []
        for phrase in (phrase for phrase in ranked if " " in phrase):
            if len(longer) < _SHOWN and not any(phrase in p or p in phrase for p in longer):
                longer.append(phrase)
        return [
            Phrase(p, p.count(" ") + 1, own[p], self._all[p] - own[p], z[p], self._example(p, rows))
            for p in words + longer
        ]

    def _example(self, phrase: str, rows: Rows) -> str:
        holding: list[str] = [self._texts[row] for row in rows if phrase in self._uses[row]]
        return min(holding, key=lambda text: abs(len(text) - 70))


def _words_in(uses: Counter[str]) -> int:
    return sum(count for phrase, count in uses.items() if " " not in phrase)
