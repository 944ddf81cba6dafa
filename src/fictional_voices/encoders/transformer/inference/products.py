"""The product of 8-bit rows and 8-bit weights, by the call that is fast on this processor."""

from collections.abc import Callable

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from fictional_voices.vectors import Vectors

Bytes = NDArray[np.int8]
TOP = np.float32(127)


def _avx2_alone() -> bool:
    has = torch.cpu.get_capabilities().get
    return bool(has("avx2") and not has("avx512_vnni"))


def weight_tops(rounded: Bytes) -> Vectors:
    """For weights rounded to `TOP`, how large each row may be for the product to be exact.

    On AVX2, neighbouring products of a weight and a byte up to 255 are added in 16 bits.
    So two neighbours of one sign must not sum to more than 128, rounding included.
    """
    if not _avx2_alone():
        return np.full(len(rounded), TOP)
    starts = np.arange(0, rounded.shape[1], 2)
    largest = np.abs(np.add.reduceat(rounded, starts, axis=1, dtype=np.float32)).max(axis=1)
    return np.asarray(TOP * np.minimum(1, TOP / (largest + 1)))


def product_with(weight: Bytes) -> Callable[[Bytes], Tensor]:
    """The product may overwrite its rows. Its sums are whole numbers, as int32 or float32."""
    matrix = torch.from_numpy(weight)
    if not _avx2_alone():
        return lambda rows: torch._int_mm(torch.from_numpy(rows), matrix.T)
    # On AVX2 that call is a scalar loop. This one takes unsigned rows, so 128 stands for zero.
    packed = torch.ops.onednn.qlinear_prepack(matrix, [512, weight.shape[1]])
    unscaled = torch.ones(len(weight)), torch.zeros(len(weight), dtype=torch.int64)
    as_summed = None, 1.0, 0, torch.float32, "none", (), ""

    def product(rows: Bytes) -> Tensor:
        unsigned = torch.from_numpy(rows).view(torch.uint8).add_(128)
        multiply = torch.ops.onednn.qlinear_pointwise
        sums: Tensor = multiply(unsigned, 1.0, 128, packed, *unscaled, *as_summed)
        return sums

    return product
