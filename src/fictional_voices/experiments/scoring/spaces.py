"""How one work's quote vectors are pooled into sets and compared."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from fictional_voices.vectors import Pooling, Rows, Vectors, unit

_QUERIES_AT_ONCE = 512


class Space(ABC):
    quotes: Vectors | None = None  # each quote alone, as a unit vector

    @abstractmethod
    def pool(self, sets: Sequence[Rows]) -> Vectors:
        """One vector for each set of quotes."""

    def pool_equal(self, sets: Rows) -> Vectors:
        """The same for a [sets, quotes] array."""
        return self.pool(list(sets))

    def cosine(self, queries: Vectors, targets: Vectors) -> Vectors:
        return products(unit(queries), unit(targets))

    def published(self, queries: Vectors, targets: Vectors) -> Vectors:
        """The similarity behind the paper's figures."""
        return self.cosine(queries, targets)

    def to_quotes(self, queries: Vectors, rows: Rows) -> Iterator[Vectors]:
        """Each query's similarity to these quotes, if there is such a thing."""
        return iter(())


def products(queries: Vectors, targets: Vectors) -> Vectors:
    # In float64, since BLAS rounds by a row's position, and equal targets must tie.
    return np.asarray(queries.astype(float) @ targets.astype(float).T, np.float32)


class _QuoteSpace(Space):
    quotes: Vectors

    def __init__(self, quotes: Vectors) -> None:
        # Repeated quotes share one column of the product, so that they tie exactly.
        first: dict[bytes, int] = {}
        self._same = np.array([first.setdefault(v.tobytes(), i) for i, v in enumerate(quotes)])
        self.quotes = quotes

    def to_quotes(self, queries: Vectors, rows: Rows) -> Iterator[Vectors]:
        distinct, column = np.unique(self._same[rows], return_inverse=True)
        quotes = self.quotes[distinct]
        for start in range(0, len(queries), _QUERIES_AT_ONCE):
            yield from (unit(queries[start : start + _QUERIES_AT_ONCE]) @ quotes.T).take(
                column, axis=1
            )


class MeanSpace(_QuoteSpace):
    def __init__(self, vectors: Vectors) -> None:
        super().__init__(unit(vectors))

    def pool(self, sets: Sequence[Rows]) -> Vectors:
        sizes = np.array([len(rows) for rows in sets])
        return self._means(np.concatenate(sets), sizes)

    def pool_equal(self, sets: Rows) -> Vectors:
        return self._means(sets.ravel(), np.full(len(sets), sets.shape[1]))

    def _means(self, rows: Rows, sizes: Rows) -> Vectors:
        starts = np.concatenate([[0], np.cumsum(sizes)])
        ones = np.ones(len(rows), np.float32)
        members = csr_array((ones, rows, starts), shape=(len(sizes), len(self.quotes)))
        sums: Vectors = members @ self.quotes
        sums /= sizes[:, None].astype(np.float32)
        return sums

    def published(self, queries: Vectors, targets: Vectors) -> Vectors:
        return products(queries, targets)


class AttentionSpace(_QuoteSpace):
    """LUAR: self-attention over a set's quotes, the maximum of each column, a linear head."""

    def __init__(self, states: Vectors, weight: Vectors, bias: Vectors) -> None:
        self._states, self._weight, self._bias = states, weight, bias
        super().__init__(Pooling("attention", weight, bias).alone(states))

    def pool(self, sets: Sequence[Rows]) -> Vectors:
        return self._head(np.stack([self._attend(self._states[rows]) for rows in sets]))

    def pool_equal(self, sets: Rows) -> Vectors:
        return self._head(self._attend(self._states[sets]))

    def _attend(self, states: Vectors) -> Vectors:
        weights = states @ states.swapaxes(-1, -2)
        weights -= weights.max(axis=-1, keepdims=True)
        weights *= states.shape[-1] ** -0.5
        np.exp(weights, out=weights)
        weights /= weights.sum(axis=-1, keepdims=True)
        return np.asarray((weights @ states).max(axis=-2))

    def _head(self, pooled: Vectors) -> Vectors:
        return pooled @ self._weight.T + self._bias


class CountSpace(Space):
    """A target scores its number of quotes, whatever the query."""

    def pool(self, sets: Sequence[Rows]) -> Vectors:
        return np.array([[len(rows)] for rows in sets], np.float32)

    def cosine(self, queries: Vectors, targets: Vectors) -> Vectors:
        return np.repeat(targets.T, len(queries), axis=0)


def make_space(vectors: Vectors, pooling: Pooling) -> Space:
    if pooling.kind == "attention":
        assert pooling.weight is not None and pooling.bias is not None
        return AttentionSpace(vectors, pooling.weight, pooling.bias)
    return CountSpace() if pooling.kind == "count" else MeanSpace(vectors)
