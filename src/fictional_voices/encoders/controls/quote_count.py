"""A control that ranks characters by how much they speak."""

from typing import Literal

import numpy as np

from fictional_voices.encoders.base import Encoder, EncoderSettings, Progress
from fictional_voices.vectors import Pooling, Vectors


class QuoteCount(EncoderSettings):
    family: Literal["quote_count"] = "quote_count"

    def build(self) -> "QuoteCountControl":
        return QuoteCountControl()


class QuoteCountControl(Encoder):
    def _encode(self, texts: list[str], progress: Progress) -> Vectors:
        return np.ones((len(texts), 1), np.float32)

    @property
    def provenance(self) -> dict[str, object]:
        return {"family": "quote_count"}

    @property
    def pooling(self) -> Pooling:
        return Pooling("count")
