"""Encoders that know nothing of voice. They show what a measure gives away for free."""

import numpy as np

from fictional_voices.core.config import Noise
from fictional_voices.core.files import digest
from fictional_voices.core.vectors import Pooling, Vectors, unit
from fictional_voices.encoders.base import Encoder, Progress


class QuoteCountControl(Encoder):
    """Ranks characters by how much they speak."""

    def _encode(self, texts: list[str], progress: Progress) -> Vectors:
        return np.ones((len(texts), 1), np.float32)

    @property
    def provenance(self) -> dict[str, object]:
        return {"family": "quote_count"}

    @property
    def pooling(self) -> Pooling:
        return Pooling("count")


class NoiseControl(Encoder):
    """Random vectors around a shared mean, as a real model's are around the language's."""

    settings: Noise

    def __init__(self, settings: Noise, work: str = "") -> None:
        self.settings, self._work = settings, work

    def _encode(self, texts: list[str], progress: Progress) -> Vectors:
        size = self.settings.dimensions
        random = np.random.default_rng([self.settings.seed, int(digest(self._work)[:8], 16)])
        return unit(random.standard_normal((len(texts), size), np.float32) + 0.5)

    @property
    def provenance(self) -> dict[str, object]:
        return self.settings.model_dump() | {"work": self._work}

    def for_work(self, work: str) -> Encoder:
        return NoiseControl(self.settings, work)
