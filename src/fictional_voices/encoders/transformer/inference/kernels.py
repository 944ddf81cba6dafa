"""The loops on each side of an 8-bit product, compiled so that each passes over memory once."""

from collections.abc import Callable
from typing import TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

from fictional_voices.vectors import Vectors

Kernel = TypeVar("Kernel", bound=Callable[..., object])

# GELU falls short of ReLU by a smooth bump in |x|. A polynomial for it vectorises; erf does not.
_BUMP_END = np.float32(4.5)
_bump = np.polynomial.Chebyshev.interpolate(lambda x: x * ndtr(-x), 10, [0, float(_BUMP_END)])
_BUMP = tuple(_bump.convert(kind=np.polynomial.Polynomial).coef[::-1].astype(np.float32))


def _kernel(function: Kernel) -> Kernel:
    """Compiled on first use, in about a second. Not cached, since numba's cache is pickled code."""
    return cast(Kernel, numba.njit(function, nogil=True, fastmath=True, error_model="numpy"))


@_kernel
def round_rows(
    x: Vectors, centre: Vectors, gain: Vectors, tops: Vectors
) -> tuple[NDArray[np.int8], Vectors]:
    """Each row of (x - centre) * gain, rotated, in whole numbers up to its top; and its scale."""
    rows, width = x.shape
    rounded, scales = np.empty((rows, width), np.int8), np.empty(rows, np.float32)
    turned, spare = np.empty(width, np.float32), np.empty(width, np.float32)
    for i in range(rows):
        for j in range(width):
            turned[j] = (x[i, j] - centre[j]) * gain[j]
        for _ in range(2):
            _mix(turned, spare)
            _mix(spare, turned)
        scales[i] = _round(turned, tops[i], rounded[i])
    return rounded, scales


@_kernel
def _mix(row: Vectors, out: Vectors) -> None:
    """A Hadamard rotation of four channels at a time. Four in a row mix 256."""
    n = len(row) // 4
    first, second, third, fourth = row[:n], row[n:], row[2 * n :], row[3 * n :]
    for j in range(n):
        a, b, c, d = first[j], second[j], third[j], fourth[j]
        half = np.float32(0.5) * (a + b + c + d)
        out[4 * j], out[4 * j + 1] = half - a, half - b
        out[4 * j + 2], out[4 * j + 3] = half - c, half - d
    for j in range(4 * n, len(row)):
        out[j] = row[j]


@_kernel
def _round(row: Vectors, most: np.float32, out: NDArray[np.int8]) -> np.float32:
    # Magnitudes sort as their bits do, and a maximum of integers vectorises.
    bits, top = row.view(np.int32), np.int32(0)
    for j in range(len(row)):
        top = max(top, np.int32(bits[j] & 0x7FFFFFFF))
    scale = np.int32(top).view(np.float32) / most + np.float32(1e-30)
    for j in range(len(row)):
        out[j] = np.int32(np.rint(row[j] / scale))
    return scale


@_kernel
def rescale(
    sums: NDArray[np.int32] | Vectors, rows: Vectors, columns: Vectors, bias: Vectors, gelu: bool
) -> None:
    """Overwrites the sums with float32, which keeps a batch inside the processor's cache."""
    for i in range(len(sums)):
        row, scale = sums[i], rows[i]
        out = row.view(np.float32)
        for j in range(len(row)):
            y = np.float32(row[j]) * scale * columns[j] + bias[j]
            if gelu:
                size, bump = min(abs(y), _BUMP_END), np.float32(0)
                for coefficient in _BUMP:
                    bump = bump * size + coefficient
                y = max(y, np.float32(0)) - bump
            out[j] = y
