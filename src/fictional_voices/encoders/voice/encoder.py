"""The `voice` encoder: how a quote departs from its work, in the ways that tell people apart."""

from functools import cached_property
from pathlib import Path

import numpy as np

from fictional_voices.core.config import Voice
from fictional_voices.core.errors import VoicesError
from fictional_voices.core.files import file_digest
from fictional_voices.core.language import is_english
from fictional_voices.core.vectors import Vectors, unit
from fictional_voices.encoders.base import Encoder, Progress
from fictional_voices.encoders.cache import code_version, encode_cached
from fictional_voices.encoders.voice.backbone import TOKEN, backbone, deviations, reliability, tidy
from fictional_voices.encoders.voice.weights import SHIPPED, Weights

_TOPICS = 256
FEWEST_FOR_STATISTICS = 30  # quotes


class VoiceEncoder(Encoder):
    settings: Voice

    def __init__(self, settings: Voice) -> None:
        self.settings, self._backbone = settings, backbone(settings)
        self._path = Path(settings.weights) if settings.weights else SHIPPED

    def load(self) -> None:
        self._backbone.load()

    @cached_property
    def _weights(self) -> Weights:
        return Weights.read(self._path)

    def _encode(self, texts: list[str], progress: Progress) -> Vectors:
        if len(texts) >= FEWEST_FOR_STATISTICS and not is_english(texts):
            raise VoicesError("voice knows only English, and this does not seem to be: use ngram")
        texts = tidy(texts)
        states = encode_cached(self._backbone, texts, progress).vectors
        style = project(states, texts, self._weights, self._weights.model_for(texts), self.settings)
        return join(style, word_topics(texts), reliability(texts), self.settings)

    @property
    def provenance(self) -> dict[str, object]:
        found = {key: self._backbone.provenance[key] for key in ("revision", "precision")}
        return self.settings.model_dump(mode="json") | found

    @cached_property
    def fingerprint(self) -> object:
        _ = self._weights
        return self.provenance, file_digest(self._path), code_version(self._backbone)


def project(
    states: Vectors, texts: list[str], weights: Weights, model: str, settings: Voice
) -> Vectors:
    """Whiten, then stretch the directions in which one speaker stays like themselves."""
    own_mean = settings.work_statistics and len(texts) >= FEWEST_FOR_STATISTICS
    centred = deviations(states, reliability(texts), weights.get("usual", model), own_mean)
    white, stretch = centred @ weights.get("whiten", model), weights.get("stretch", model)
    return unit(white + (white @ stretch) @ stretch.T)


def word_topics(texts: list[str]) -> Vectors:
    """The work's own words and pairs of words by TF-IDF, reduced to their main patterns."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    topics = np.zeros((len(texts), _TOPICS), np.float32)
    vectoriser = TfidfVectorizer(
        token_pattern=f"{TOKEN.pattern}|^", ngram_range=(1, 2), lowercase=False, sublinear_tf=True
    )
    words = vectoriser.fit_transform(texts)
    repeated = words[:, words.getnnz(axis=0) > 1].astype(np.float32)
    if len(texts) >= FEWEST_FOR_STATISTICS and repeated.shape[1] > 1:
        repeated = normalize(repeated)
        axes = randomized_svd(repeated, min(_TOPICS, *repeated.shape), n_iter=1, random_state=0)[2]
        topics[:, : len(axes)] = repeated @ axes.T
    return np.asarray(topics - topics.mean(axis=0))


def join(style: Vectors, topics: Vectors, weights: Vectors, settings: Voice) -> Vectors:
    own = settings.work_statistics and len(style) >= FEWEST_FOR_STATISTICS
    share = settings.words if own else 0
    joined = unit(np.hstack([(1 - share) ** 0.5 * style, share**0.5 * topics]))
    if own:
        joined = unit(joined - np.average(joined, axis=0, weights=weights[:, 0] ** 2))
    # Sets that agree on little shrink towards this shared coordinate, and so count for less.
    return unit(np.hstack([joined, np.full((len(joined), 1), settings.constant)]))
