"""What encoders hand to scoring: a work's quote vectors, and how sets of them are pooled."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
Values = NDArray[np.float64]
Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Pooling:
    """`mean` of unit vectors, LUAR's `attention` with its linear head, or a bare `count`."""

    kind: Literal["mean", "attention", "count"] = "mean"
    weight: Vectors | None = None
    bias: Vectors | None = None

    def alone(self, vectors: Vectors) -> Vectors:
        """Each quote as a set of one, at unit length. Equal quotes come out equal."""
        if self.weight is None or self.bias is None:
            return unit(vectors)
        distinct, same = np.unique(vectors, axis=0, return_inverse=True)
        return unit(distinct @ self.weight.T + self.bias)[same]


def unit(vectors: NDArray[np.floating]) -> Vectors:
    """Rows scaled to length one; a row of zeros stays as it is."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., None]
    return np.asarray(vectors / np.maximum(lengths, 1e-12), dtype=np.float32)
