"""Cosine Delta: z-scores of the frequencies of a work's most frequent words."""

from typing import Literal

import numpy as np
from pydantic import PositiveInt

from fictional_voices.encoders.base import Encoder, EncoderSettings, Progress
from fictional_voices.encoders.lexical import most_frequent, require_enough
from fictional_voices.vectors import Vectors, unit


class Delta(EncoderSettings):
    family: Literal["delta"] = "delta"
    words: PositiveInt = 300

    def build(self) -> "DeltaEncoder":
        return DeltaEncoder(self)


class DeltaEncoder(Encoder):
    settings: Delta

    def __init__(self, settings: Delta) -> None:
        self.settings = settings

    def _encode(self, texts: list[str], progress: Progress) -> Vectors:
        from sklearn.feature_extraction.text import CountVectorizer

        require_enough(texts, "delta")
        vectoriser = CountVectorizer(token_pattern=r"[^\W\d_]+")
        counts = most_frequent(vectoriser.fit_transform(texts), self.settings.words).toarray()
        words = vectoriser.build_analyzer()
        rates = counts / np.array([[max(len(words(text)), 1)] for text in texts])
        return unit((rates - rates.mean(axis=0)) / np.maximum(rates.std(axis=0), 1e-12))

    @property
    def provenance(self) -> dict[str, object]:
        return self.settings.model_dump()
