"""Character n-gram TF-IDF: a baseline that works in any language."""

from typing import Literal, Self

import numpy as np
from pydantic import PositiveInt, model_validator

from fictional_voices.encoders.base import Encoder, EncoderSettings, Progress
from fictional_voices.encoders.lexical import most_frequent, require_enough
from fictional_voices.vectors import Vectors, unit


class Ngram(EncoderSettings):
    family: Literal["ngram"] = "ngram"
    sizes: tuple[PositiveInt, PositiveInt] = (2, 4)
    features: PositiveInt = 2048

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.sizes[0] > self.sizes[1]:
            raise ValueError("sizes must be [shortest, longest]")
        return self

    def build(self) -> "NgramEncoder":
        return NgramEncoder(self)


class NgramEncoder(Encoder):
    """The work's most frequent n-grams, weighted by its document frequencies, less its mean."""

    settings: Ngram

    def __init__(self, settings: Ngram) -> None:
        self.settings = settings

    def _encode(self, texts: list[str], progress: Progress) -> Vectors:
        from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

        require_enough(texts, "ngram")
        counter = CountVectorizer(
            analyzer="char", ngram_range=self.settings.sizes, dtype=np.float32
        )
        counts = counter.fit_transform([f" {text} " for text in texts])
        kept = most_frequent(counts, self.settings.features)
        vectors = TfidfTransformer(sublinear_tf=True).fit_transform(kept).toarray()
        return unit(vectors - vectors.mean(axis=0))

    @property
    def provenance(self) -> dict[str, object]:
        return self.settings.model_dump(mode="json")
