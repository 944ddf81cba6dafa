"""A loaded transformer, and how a quote's vector is read from it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from fictional_voices.errors import VoicesError

if TYPE_CHECKING:
    from torch import Tensor

Pool = Callable[["Tensor"], "Tensor"]  # [quotes, tokens, width] to [quotes, width]
TokenIds = tuple[int, ...]

POOLS: dict[str, Pool] = {
    "mean": lambda states: states.mean(dim=1),
    "first": lambda states: states[:, 0],
    "last": lambda states: states[:, -1],
    "max": lambda states: states.amax(dim=1),
}


@dataclass(frozen=True)
class Network:
    model: Any
    tokenizer: Any
    max_tokens: int
    pool: Pool
    layers: tuple[int, ...] = (-1,)  # as transformers indexes hidden states: 0 is the embeddings
    prompt: str = ""

    def __post_init__(self) -> None:
        config, limit = self.model.eval().config, self.max_tokens
        for layer in self.layers:
            if not -config.num_hidden_layers - 1 <= layer <= config.num_hidden_layers:
                raise VoicesError(
                    f"layer {layer} was asked of a model with {config.num_hidden_layers} layers"
                )
        offset = getattr(getattr(self.model, "embeddings", None), "padding_idx", -1) + 1
        positions = getattr(config, "max_position_embeddings", limit + offset) - offset
        if limit > positions:
            raise VoicesError(f"max_tokens is {limit}, but the model takes {positions}")

    @property
    def depths(self) -> list[int]:
        """The layers, all counted from the embeddings."""
        return [layer % (self.model.config.num_hidden_layers + 1) for layer in self.layers]

    def tokenize(self, texts: list[str], limit: int | None = None) -> list[TokenIds]:
        """With a `limit`, texts are cut at that many tokens beyond the prompt."""
        most = self.max_tokens
        if limit:
            most = min(most, limit + len(self.tokenizer.tokenize(self.prompt)))
        texts = [self.prompt + text for text in texts]
        found = self.tokenizer(texts, truncation=True, max_length=most, return_attention_mask=False)
        # A tokenizer that adds no special tokens gives an empty quote none at all.
        return [tuple(ids) or (self.tokenizer.eos_token_id or 0,) for ids in found["input_ids"]]
