"""From the backbone's states to `voice` vectors, with the help of the work's own statistics."""

from functools import cached_property

import numpy as np
from scipy.linalg import eigh, qr
from scipy.sparse import csr_matrix

from fictional_voices.encoders.voice.backbone import TOKEN, deviations, reliability
from fictional_voices.encoders.voice.weights import Weights
from fictional_voices.vectors import Vectors, unit

FEWEST_FOR_STATISTICS = 30  # quotes
_TOPICS, _QUOTES_A_TOPIC = 256, 4


class WorkStatistics:
    def __init__(self, texts: list[str], statistics: bool) -> None:
        self._texts, self._reliability = texts, reliability(texts)
        self._statistics = statistics and len(texts) >= FEWEST_FOR_STATISTICS

    def style(self, states: Vectors, weights: Weights) -> Vectors:
        """Whitened, and again in the directions in which one speaker stays like themselves."""
        centred = deviations(states, self._reliability, weights.usual, self._statistics)
        return unit(np.hstack([centred @ weights.whiten, centred @ weights.speakers]))

    def vectors(self, style: Vectors, words: float, constant: float) -> Vectors:
        share = words if self._statistics else 0
        topics = self._word_topics if share else np.zeros((len(style), _TOPICS), np.float32)
        joined = unit(np.hstack([(1 - share) ** 0.5 * style, share**0.5 * topics]))
        if self._statistics:
            joined = unit(joined - np.average(joined, 0, self._reliability[:, 0] ** 2))
        # Sets that agree on little shrink towards this shared coordinate, and so count for less.
        return unit(np.hstack([joined, np.full((len(joined), 1), constant)]))

    @cached_property
    def _word_topics(self) -> Vectors:
        """The work's own words and short phrases by TF-IDF, reduced to their main patterns."""
        from sklearn.feature_extraction.text import TfidfVectorizer
        from sklearn.preprocessing import normalize

        topics = np.zeros((len(self._texts), _TOPICS), np.float32)
        pattern = f"{TOKEN.pattern}|^"
        vectoriser = TfidfVectorizer(token_pattern=pattern, ngram_range=(1, 3), sublinear_tf=True)
        words = vectoriser.fit_transform(self._texts)
        repeated = words[:, words.getnnz(axis=0) > 1].astype(np.float32)
        if repeated.shape[1] > 1:
            rank = min(_TOPICS, len(self._texts) // _QUOTES_A_TOPIC, repeated.shape[1])
            topics[:, :rank] = _main_patterns(normalize(repeated), rank)
        return np.asarray(topics - topics.mean(axis=0))


def _main_patterns(rows: csr_matrix, rank: int) -> Vectors:
    """A randomised SVD, whose result does not depend on the order of the rows.

    It is orthogonalised on the side of the quotes alone, which are far fewer than the phrases.
    """
    spread = np.random.default_rng(0).random((rows.shape[1], rank + 10), np.float32) - 0.5
    columns = rows.T.tocsr()
    for _ in range(4):
        basis = qr(rows @ spread, mode="economic", check_finite=False)[0]
        spread = columns @ basis
    variances, axes = eigh(basis.T @ (rows @ spread))
    return np.asarray((basis @ (axes * np.sqrt(variances.clip(0))))[:, -rank:])
