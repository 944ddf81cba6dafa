"""Character n-gram TF-IDF: a baseline that works in any language."""

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from fictional_voices.core.config import Ngram
from fictional_voices.core.vectors import Vectors, unit
from fictional_voices.encoders.base import Encoder, Progress
from fictional_voices.encoders.lexical import require_enough


class NgramEncoder(Encoder):
    """The work's most frequent n-grams, weighted by its document frequencies, less its mean."""

    settings: Ngram

    def __init__(self, settings: Ngram) -> None:
        self.settings = settings

    def _encode(self, texts: list[str], progress: Progress) -> Vectors:
        require_enough(texts, "ngram")
        vectoriser = TfidfVectorizer(
            analyzer="char",
            ngram_range=self.settings.sizes,
            max_features=self.settings.features,
            sublinear_tf=True,
            dtype=np.float32,
        )
        vectors = vectoriser.fit_transform([f" {text} " for text in texts]).toarray()
        return unit(vectors - vectors.mean(axis=0))

    @property
    def provenance(self) -> dict[str, object]:
        return self.settings.model_dump(mode="json")
