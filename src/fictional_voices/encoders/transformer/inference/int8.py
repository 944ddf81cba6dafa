"""A linear layer whose matrix product is in 8 bits.

A transformer's states have a few channels far larger than the rest, which would use up
the whole 8-bit range. Three changes that leave the exact product as it was prevent that:
each channel's usual value moves into the bias; its usual spread is shared with the weights;
and a Hadamard rotation of both sides spreads what remains over many channels. Each token
is then rounded on its own scale, so no quote's vector depends on its neighbours.
"""

from functools import partial

import numpy as np
import torch
from torch import Tensor

from fictional_voices.encoders.transformer.inference.kernels import rescale, round_rows
from fictional_voices.encoders.transformer.inference.products import TOP, product_with, weight_tops

_FLOOR = 0.3  # of the mean spread: a channel that is quiet in the sample may not be elsewhere


class Int8Linear:
    """Its first input is the sample from which it learns what is usual."""

    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        self._unrounded: tuple[Tensor, Tensor] | None = weight, bias

    def __call__(self, x: Tensor, gelu: bool = False) -> Tensor:
        if self._unrounded:
            self._round(*self._unrounded, sample=x)
            self._unrounded = None
        rounded, scales = round_rows(x.numpy(), self._centre, self._gain, np.full(len(x), TOP))
        sums = self._product(rounded)
        rescale(sums.numpy(), scales, self._scales, self._bias, gelu)
        return sums.view(torch.float32)

    def plus(self, x: Tensor, residual: Tensor) -> Tensor:
        return self(x).add_(residual)

    def _round(self, weight: Tensor, bias: Tensor, sample: Tensor) -> None:
        centre, spread = _usual(sample)
        reach = weight.square().sum(dim=0).sqrt()
        gain = ((reach + 1e-6) / (spread + _FLOOR * spread.mean() + 1e-6)).sqrt().numpy()
        round_to = partial(round_rows, weight.numpy(), np.zeros_like(gain), 1 / gain)
        rounded, self._scales = round_to(weight_tops(round_to(np.full(len(weight), TOP))[0]))
        self._product, self._bias = product_with(rounded), (bias + weight @ centre).numpy()
        self._centre, self._gain = centre.numpy(), gain


def _usual(sample: Tensor) -> tuple[Tensor, Tensor]:
    """Each channel's mean and spread, with less say for the few tokens that have huge states."""
    distances = (sample - sample.median(dim=0).values).square().sum(dim=1) + 1e-12
    shares = 1 / distances.clamp(min=distances.median())
    shares /= shares.sum()
    centre = shares @ sample
    return centre, (shares @ (sample - centre).square()).sqrt()
