"""Run a transformer over quotes: no padding, and each distinct quote once."""

from collections import deque
from collections.abc import Callable
from itertools import groupby
from typing import Any

import numpy as np
import torch
from torch import Tensor

from fictional_voices.core.errors import VoicesError
from fictional_voices.core.vectors import Vectors
from fictional_voices.encoders.base import Progress
from fictional_voices.encoders.transformer.hardware import Hardware
from fictional_voices.encoders.transformer.packed import PackedModel, can_pack

Pool = Callable[[Tensor], Tensor]  # [quotes, tokens, width] to [quotes, width]
Tokens = tuple[int, ...]

POOLS: dict[str, Pool] = {
    "mean": lambda states: states.mean(dim=1),
    "first": lambda states: states[:, 0],
    "last": lambda states: states[:, -1],
    "max": lambda states: states.amax(dim=1),
}


class Runner:
    def __init__(
        self, model: Any, tokenizer: Any, hardware: Hardware, max_tokens: int, layers: list[int]
    ) -> None:
        """`layers` index hidden states as transformers does: 0 is the embeddings."""
        config = model.config
        depth = config.num_hidden_layers
        if not all(-depth - 1 <= layer <= depth for layer in layers):
            raise VoicesError(f"layer {layers[0]} was asked of a model with {depth} layers")
        offset = getattr(getattr(model, "embeddings", None), "padding_idx", -1) + 1
        positions = getattr(config, "max_position_embeddings", max_tokens + offset) - offset
        if max_tokens > positions:
            raise VoicesError(f"max_tokens is {max_tokens}, but the model takes {positions}")
        layers = [layer % (depth + 1) for layer in layers]
        self._tokenizer, self._hardware, self._max_tokens = tokenizer, hardware, max_tokens
        self._batch_tokens = hardware.batch_tokens
        build = PackedModel if can_pack(model) else _LibraryModel
        self._model = build(model.eval(), layers, hardware)

    @torch.inference_mode()
    def run(self, texts: list[str], pool: Pool, progress: Progress) -> Vectors:
        ids = self._tokenizer(texts, truncation=True, max_length=self._max_tokens)["input_ids"]
        # A tokenizer that adds no special tokens gives an empty quote none at all.
        quotes = [tuple(tokens) or (self._tokenizer.eos_token_id or 0,) for tokens in ids]
        distinct = sorted(set(quotes), key=lambda tokens: (-len(tokens), tokens))
        waiting, total = deque(distinct), sum(map(len, distinct))
        done, pooled = 0, []
        while waiting:
            batch = self._take(waiting)
            try:
                pooled.append(self._run_batch(batch, pool))
            except torch.OutOfMemoryError:
                if len(batch) == 1:
                    raise VoicesError("the GPU has no room for even one quote") from None
                self._batch_tokens = sum(map(len, batch)) // 2
                waiting.extendleft(reversed(batch))
                continue
            done += sum(map(len, batch))
            progress(done / total)
        row = {tokens: i for i, tokens in enumerate(distinct)}
        return np.concatenate(pooled)[[row[tokens] for tokens in quotes]]

    def _take(self, waiting: deque[Tokens]) -> list[Tokens]:
        batch = [waiting.popleft()]
        room = self._batch_tokens - len(batch[0])
        while waiting and len(waiting[0]) <= room:
            batch.append(waiting.popleft())
            room -= len(batch[-1])
        return batch

    def _run_batch(self, batch: list[Tokens], pool: Pool) -> Vectors:
        device = self._hardware.device
        groups = [torch.tensor(list(same), device=device) for _, same in groupby(batch, len)]
        return torch.cat([pool(states) for states in self._model(groups)]).float().cpu().numpy()


class _LibraryModel:
    """Any other architecture, through its own forward pass, a group at a time."""

    def __init__(self, model: Any, layers: list[int], hardware: Hardware) -> None:
        if model.config.is_encoder_decoder:
            model = model.get_encoder()
        self._model, self._hardware, self._layers = model.to(hardware.device), hardware, layers
        self._depth = model.config.num_hidden_layers

    def __call__(self, groups: list[Tensor]) -> list[Tensor]:
        hardware = self._hardware
        # Autocast leaves norms and rotary angles in float32, which an unknown model may need.
        with torch.autocast(hardware.device, hardware.dtype, hardware.precision != "float32"):
            return [self._states(ids) for ids in groups]

    def _states(self, ids: Tensor) -> Tensor:
        output = self._model(
            input_ids=ids, attention_mask=torch.ones_like(ids), output_hidden_states=True
        )
        states = [
            output.last_hidden_state if layer == self._depth else output.hidden_states[layer]
            for layer in self._layers
        ]
        return torch.cat(states, dim=-1).float()
