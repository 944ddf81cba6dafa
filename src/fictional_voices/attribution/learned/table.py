"""Features by name, so that weights can say which they were trained on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from fictional_voices.errors import VoicesError

Layout = dict[str, int]  # each feature's width, in order


@dataclass(frozen=True)
class Table:
    layout: Layout
    values: NDArray[Any]  # the features side by side, on the last axis

    @classmethod
    def of(cls, features: Mapping[str, ArrayLike], *shape: int, dtype: DTypeLike = "f4") -> Self:
        """A feature is spread over `shape`, and may have one more axis for its width."""
        arrays = {name: np.asarray(feature) for name, feature in features.items()}
        wide = {name: a if a.ndim > len(shape) else a[..., None] for name, a in arrays.items()}
        spread = [np.broadcast_to(a, (*shape, a.shape[-1])) for a in wide.values()]
        values = np.concatenate(spread, axis=-1, dtype=dtype, casting="unsafe")
        return cls({name: array.shape[-1] for name, array in wide.items()}, values)

    @classmethod
    def join(cls, tables: Sequence[Self]) -> Self:
        return cls(tables[0].layout, np.concatenate([table.values for table in tables]))

    def __getitem__(self, name: str) -> NDArray[Any]:
        """A feature of width one."""
        return self.values[..., sum(list(self.layout.values())[: list(self.layout).index(name)])]

    def rows(self, which: ArrayLike) -> Self:
        return type(self)(self.layout, self.values[np.asarray(which)])


def require(trained: Mapping[str, object], given: Mapping[str, object]) -> None:
    if list(trained.items()) != list(given.items()):
        differing = [name for name in {**trained, **given} if trained.get(name) != given.get(name)]
        raise VoicesError(
            "these weights were trained on other features than this code gives "
            f"({', '.join(differing) or 'another order'}): run `make train`"
        )
