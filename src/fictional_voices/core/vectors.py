"""What encoders hand to scoring: a work's quote vectors, and how sets of them are pooled."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Pooling:
    """`mean` of unit vectors, LUAR's `attention` with its linear head, or a bare `count`."""

    kind: Literal["mean", "attention", "count"] = "mean"
    weight: Vectors | None = None
    bias: Vectors | None = None


def unit(vectors: NDArray[np.floating]) -> Vectors:
    """Rows scaled to length one; a row of zeros stays as it is."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., None]
    return np.asarray(vectors / np.maximum(lengths, 1e-12), dtype=np.float32)
