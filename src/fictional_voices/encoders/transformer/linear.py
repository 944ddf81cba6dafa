"""A linear layer with its activation or residual fused in."""

import torch
from torch import Tensor
from torch.nn import functional

from fictional_voices.encoders.transformer.hardware import Hardware


def _onednn_serves(hardware: Hardware) -> bool:
    """On x86, oneDNN's product on packed weights is up to 2.5 times torch's default."""
    features = torch.cpu.get_capabilities()
    needs = {"float32": "avx2", "bfloat16": "avx512_bw"}.get(hardware.precision, "")
    available: bool = torch.backends.mkldnn.is_available()
    return hardware.device == "cpu" and available and bool(features.get(needs))


class Linear:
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
