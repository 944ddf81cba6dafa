"""The plain measures that a writer knows. They need no encoder, and little speech."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from fictional_voices.fiction.language import is_english, mend_apostrophes
from fictional_voices.vectors import Rows, Values

HABITS = ("sentence_length", "questions", "exclamations", "contractions", "word_length")
_WORD = re.compile(
    r"[\u3040-\u30ff\u3400-\u9fff]|"
    r"(?:(?<!\w)'(?=[Tt](?:is|was|were|will|would)\b))?[^\W_]+(?:['-][^\W_]+)*"
)
_NOT_A_STOP = re.compile(r"\b(?:(?i:mrs?|ms|dr|rev|st)|[A-HJ-Z])\.(?= )|\.{3,}|(?:\. ){2,}\.")
_STOP = re.compile(r"([.!?]+(?=[\"'”’)\]_]*(?: |$))|[。！？]+)")
# A noun's 's may be a possessive, so only a pronoun's counts.
_CONTRACTION = re.compile(
    r"(?i)(?:n't|\w'(?:ll|re|ve|m)|\b(?:i|you|s?he|it|we|they|who|that|there|here|what|where|how"
    r"|let)'[sd]|^'\w+)\b"
)


class Habits:
    def __init__(self, texts: Sequence[str], weights: Values) -> None:
        self._counts = np.array(list(map(_count, mend_apostrophes(texts)))) * weights[:, None]
        self._is_english = is_english(texts)

    def of(self, rows: Rows) -> dict[str, float | None]:
        """Words a sentence; shares of the sentences; of the words; and letters a word."""
        sentences, questions, cries, words, contractions, letters = self._counts[rows].sum(axis=0)
        if not words:
            return dict.fromkeys(HABITS)
        rates = [words / sentences, questions / sentences, cries / sentences]
        rates += [contractions / words if self._is_english else None, letters / words]
        return {name: rate and float(rate) for name, rate in zip(HABITS, rates, strict=True)}


def _count(text: str) -> tuple[int, ...]:
    *pieces, last = _STOP.split(_NOT_A_STOP.sub(" ", text))
    stops, words = pieces[1::2] + [""] * bool(_WORD.search(last)), _WORD.findall(text)
    stops = [unicodedata.normalize("NFKC", stop) for stop in stops]
    contractions = sum(bool(_CONTRACTION.search(word)) for word in words if "'" in word)
    questions = sum("?" in stop for stop in stops)
    cries = sum("!" in stop and "?" not in stop for stop in stops)
    letters = len(re.sub("['-]", "", "".join(words)))
    return max(len(stops), 1), questions, cries, len(words), contractions, letters
