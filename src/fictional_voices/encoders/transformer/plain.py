"""A plain transformers model: one layer's states, pooled over tokens."""

from typing import Literal

from fictional_voices.encoders.base import Progress
from fictional_voices.encoders.transformer.inference.network import POOLS, Network
from fictional_voices.encoders.transformer.pretrained import Pretrained, PretrainedEncoder
from fictional_voices.vectors import Vectors, unit


class PlainModel(Pretrained):
    family: Literal["transformers"] = "transformers"
    layer: int | tuple[int, ...] = -1  # several are put side by side
    pooling: Literal["mean", "first", "last", "max"] = "mean"

    def build(self) -> "PlainEncoder":
        return PlainEncoder(self)


class PlainEncoder(PretrainedEncoder[PlainModel]):
    def _build(self) -> Network:
        from fictional_voices.encoders.transformer.loading import load_model, load_tokenizer

        model, tokenizer = load_model(self.checkpoint), load_tokenizer(self.checkpoint)
        settings = self.settings
        layers = (settings.layer,) if isinstance(settings.layer, int) else settings.layer
        return Network(model, tokenizer, settings.max_tokens, POOLS[settings.pooling], layers)

    def _encode(self, texts: list[str], progress: Progress) -> Vectors:
        return unit(self._run(texts, progress))
