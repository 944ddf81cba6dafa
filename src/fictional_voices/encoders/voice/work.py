"""From the backbone's states to `voice` vectors, with the help of the work's own statistics."""

from functools import cached_property

import numpy as np

from fictional_voices.encoders.voice.backbone import TOKEN, deviations, reliability
from fictional_voices.encoders.voice.weights import Weights
from fictional_voices.vectors import Vectors, unit

FEWEST_FOR_STATISTICS = 30  # quotes
_TOPICS = 256


class WorkStatistics:
    def __init__(self, texts: list[str], statistics: bool) -> None:
        self._texts, self._reliability = texts, reliability(texts)
        self._statistics = statistics and len(texts) >= FEWEST_FOR_STATISTICS

    def style(self, states: Vectors, weights: Weights, model: str) -> Vectors:
        """Whiten, then stretch the directions in which one speaker stays like themselves."""
        usual, whiten, stretch = (weights.get(p, model) for p in ("usual", "whiten", "stretch"))
        white = deviations(states, self._reliability, usual, self._statistics) @ whiten
        return unit(white + (white @ stretch) @ stretch.T)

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
        """The work's own words and pairs of words by TF-IDF, reduced to their main patterns."""
        from sklearn.feature_extraction.text import TfidfVectorizer
        from sklearn.preprocessing import normalize
        from sklearn.utils.extmath import randomized_svd

        topics = np.zeros((len(self._texts), _TOPICS), np.float32)
        vectoriser = TfidfVectorizer(
            token_pattern=f"{TOKEN.pattern}|^",
            ngram_range=(1, 2),
            lowercase=False,
            sublinear_tf=True,
        )
        words = vectoriser.fit_transform(self._texts)
        repeated = words[:, words.getnnz(axis=0) > 1].astype(np.float32)
        if repeated.shape[1] > 1:
            repeated = normalize(repeated)
            rank = min(_TOPICS, *repeated.shape)
            axes = randomized_svd(repeated, rank, n_iter=1, random_state=0)[2]
            topics[:, : len(axes)] = repeated @ axes.T
        return np.asarray(topics - topics.mean(axis=0))
