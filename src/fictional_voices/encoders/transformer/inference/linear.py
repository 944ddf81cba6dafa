"""A linear layer with its activation or residual fused in."""

from typing import Protocol

import torch
from torch import Tensor
from torch.nn import functional

from fictional_voices.encoders.transformer.inference.hardware import Hardware


def _onednn_serves(hardware: Hardware) -> bool:
    """On x86, oneDNN's product on packed weights is up to 2.5 times torch's default."""
    if hardware.device != "cpu" or not torch.backends.mkldnn.is_available():
        return False
    needs = {"float32": "avx2", "bfloat16": "avx512_bw"}.get(hardware.precision, "")
    return bool(torch.cpu.get_capabilities().get(needs))


class Linear(Protocol):
    def __call__(self, x: Tensor, gelu: bool = False) -> Tensor: ...

    def plus(self, x: Tensor, residual: Tensor) -> Tensor: ...


def make_linear(weight: Tensor, bias: Tensor, hardware: Hardware) -> Linear:
    if hardware.int8:
        from fictional_voices.encoders.transformer.inference.int8 import Int8Linear  # imports numba

        return Int8Linear(weight.detach(), bias.detach())
    return FloatLinear(weight, bias, hardware)


class FloatLinear:
    def __init__(self, weight: Tensor, bias: Tensor, hardware: Hardware) -> None:
        self._weight = weight.detach().to(hardware.device, hardware.dtype)
        self._bias = bias.detach().to(hardware.device, hardware.dtype, copy=True)
        self._onednn = _onednn_serves(hardware)
        if self._onednn:
            pack = torch.ops.mkldnn._reorder_linear_weight
            self._weight = pack(self._weight, hardware.batch_tokens)

    def __call__(self, x: Tensor, gelu: bool = False) -> Tensor:
        if self._onednn:
            after: tuple[str, list[float], str] = ("gelu", [], "none") if gelu else ("none", [], "")
            y: Tensor = torch.ops.mkldnn._linear_pointwise(x, self._weight, self._bias, *after)
            return y
        y = functional.linear(x, self._weight, self._bias)
        return functional.gelu(y) if gelu else y

    def plus(self, x: Tensor, residual: Tensor) -> Tensor:
        if self._onednn:
            fused = torch.ops.mkldnn._linear_pointwise.binary
            y: Tensor = fused(x, residual, self._weight, self._bias, "add")
            return y
        return self(x).add_(residual)
