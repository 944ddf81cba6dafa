"""BERT-like encoders run on packed tokens.

A batch is a few groups of equally long quotes. All its tokens go through each linear
layer as one matrix, and only attention looks at the groups, so no quote is padded.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from fictional_voices.encoders.transformer.inference.hardware import Hardware
from fictional_voices.encoders.transformer.inference.linear import Linear, make_linear
from fictional_voices.encoders.transformer.inference.network import Network

# oneDNN builds and keeps a kernel for each matrix shape, so the shapes are kept few.
ROW_STEP = 32


def can_pack(network: Network) -> bool:
    config = network.model.config
    return (
        config.model_type in ("bert", "roberta", "xlm-roberta", "mpnet")
        and config.hidden_act == "gelu"
        and getattr(config, "position_embedding_type", "absolute") in ("absolute", None)
        and not getattr(config, "is_decoder", False)
    )


def free_originals(network: Network) -> None:
    """Free the weights that a `PackedModel` has its own copy of."""
    if can_pack(network):
        network.model.encoder.layer = torch.nn.ModuleList()


@dataclass(frozen=True)
class _Layer:
    query_key_value: Linear
    attention_out: Linear
    attention_norm: Callable[[Tensor], Tensor]
    expand: Linear
    contract: Linear
    output_norm: Callable[[Tensor], Tensor]


class PackedModel:
    def __init__(self, network: Network, hardware: Hardware) -> None:
        model, layers = network.model, network.depths
        self._hardware, self._wanted = hardware, layers
        self._embeddings = model.embeddings.to(hardware.device)
        self._heads = model.config.num_attention_heads
        self._layers = [_layer(layer, hardware) for layer in model.encoder.layer[: max(layers)]]
        # MPNet adds a bias by relative position to every layer's attention scores.
        self._encoder = model.encoder if model.config.model_type == "mpnet" else None
        self._biases: dict[int, Tensor] = {}

    def __call__(self, groups: list[Tensor]) -> list[Tensor]:
        """For each [quotes, length] group of ids, the wanted layers' states side by side."""
        parts = [self._embeddings(input_ids=ids).flatten(0, 1) for ids in groups]
        sizes = [len(part) for part in parts]
        # In int8, spare rows of zeros would skew what the layers learn from their first batch.
        spare = -sum(sizes) % (1 if self._hardware.int8 else ROW_STEP)
        x = torch.cat([*parts, parts[0].new_zeros(spare, parts[0].shape[1])])
        x = x.to(self._hardware.dtype)
        states = {0: x}
        for depth, layer in enumerate(self._layers, 1):
            mixed = self._attend(layer.query_key_value(x), groups)
            x = layer.attention_norm(layer.attention_out.plus(mixed, x))
            x = layer.output_norm(layer.contract.plus(layer.expand(x, gelu=True), x))
            if depth in self._wanted:
                states[depth] = x
        joined = torch.cat([states[depth] for depth in self._wanted], dim=1).float()
        split = joined[: sum(sizes)].split(sizes)
        return [part.unflatten(0, ids.shape) for part, ids in zip(split, groups, strict=True)]

    def _attend(self, projected: Tensor, groups: list[Tensor]) -> Tensor:
        mixed = projected.new_empty(len(projected), projected.shape[1] // 3)
        start = 0
        for ids in groups:
            quotes, length = ids.shape
            rows = slice(start, start := start + quotes * length)
            heads = projected[rows].view(quotes, length, 3, self._heads, -1)
            query, key, value = heads.permute(2, 0, 3, 1, 4)
            out = functional.scaled_dot_product_attention(query, key, value, self._bias(length))
            mixed[rows].view(quotes, length, self._heads, -1).copy_(out.transpose(1, 2))
        mixed[start:] = 0
        return mixed

    def _bias(self, length: int) -> Tensor | None:
        if self._encoder is not None and length not in self._biases:
            like = self._encoder.relative_attention_bias.weight.new_empty(1, length)
            bias = self._encoder.compute_position_bias(like)
            self._biases[length] = bias.to(self._hardware.device, self._hardware.dtype).contiguous()
        return self._biases.get(length)


def _layer(layer: Any, hardware: Hardware) -> _Layer:
    def linear(*modules: Any) -> Linear:
        weight, bias = torch.cat([m.weight for m in modules]), torch.cat([m.bias for m in modules])
        return make_linear(weight, bias, hardware)

    def norm(module: Any) -> Callable[[Tensor], Tensor]:
        # A processor takes float32 gains with half-precision states, and is closer for it.
        dtype = torch.float32 if hardware.device == "cpu" else hardware.dtype
        weight, bias = (p.detach().to(hardware.device, dtype) for p in (module.weight, module.bias))
        shape = module.normalized_shape
        return partial(
            functional.layer_norm, normalized_shape=shape, weight=weight, bias=bias, eps=module.eps
        )

    block = layer.attention
    if hasattr(block, "attn"):
        inward, outward = (block.attn.q, block.attn.k, block.attn.v), block.attn.o
        attention_norm = block.LayerNorm
    else:
        inward, outward = (block.self.query, block.self.key, block.self.value), block.output.dense
        attention_norm = block.output.LayerNorm
    return _Layer(
        linear(*inward),
        linear(outward),
        norm(attention_norm),
        linear(layer.intermediate.dense),
        linear(layer.output.dense),
        norm(layer.output.LayerNorm),
    )
