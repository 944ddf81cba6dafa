"""The `voice` encoder: how a quote departs from its work, in the ways that tell people apart."""

from functools import cached_property
from pathlib import Path

from fictional_voices.core.config import Voice
from fictional_voices.core.errors import VoicesError
from fictional_voices.core.files import file_digest
from fictional_voices.core.language import is_english
from fictional_voices.core.vectors import Vectors
from fictional_voices.encoders.base import Encoder, Progress
from fictional_voices.encoders.cache import code_version, encode_cached
from fictional_voices.encoders.voice.backbone import backbone, tidy
from fictional_voices.encoders.voice.weights import SHIPPED, Weights
from fictional_voices.encoders.voice.work import FEWEST_FOR_STATISTICS, Work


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
        work = Work(texts, self.settings.work_statistics)
        style = work.style(states, self._weights, self._weights.model_for(texts))
        return work.vectors(style, self.settings.words, self.settings.constant)

    @property
    def provenance(self) -> dict[str, object]:
        found = {key: self._backbone.provenance[key] for key in ("revision", "precision")}
        return self.settings.model_dump(mode="json") | found

    @cached_property
    def fingerprint(self) -> object:
        _ = self._weights
        heard = self._backbone.fingerprint, code_version(self._backbone)
        return self.settings.model_dump(mode="json"), file_digest(self._path), heard
