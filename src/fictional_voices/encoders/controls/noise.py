"""A control of random vectors around a shared mean, as a real model's are around the language's."""

from typing import Literal

import numpy as np
from pydantic import NonNegativeInt, PositiveInt

from fictional_voices.encoders.base import Encoder, EncoderSettings, Progress
from fictional_voices.provenance.digests import digest
from fictional_voices.vectors import Vectors, unit


class Noise(EncoderSettings):
    family: Literal["noise"] = "noise"
    dimensions: PositiveInt = 256
    seed: NonNegativeInt = 0

    def build(self) -> "NoiseControl":
        return NoiseControl(self)


class NoiseControl(Encoder):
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
