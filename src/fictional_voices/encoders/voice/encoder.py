"""The `voice` encoder: how a quote departs from its work, in the ways that tell people apart."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
import polars as pl
from pydantic import Field

from fictional_voices.encoders.base import Encoder, Progress
from fictional_voices.encoders.cache import code_version, encode_cached
from fictional_voices.encoders.transformer.pretrained import Pretrained
from fictional_voices.encoders.voice.backbone import backbone, tidy
from fictional_voices.encoders.voice.discriminant import learn
from fictional_voices.encoders.voice.weights import Weights
from fictional_voices.encoders.voice.work import FEWEST_FOR_STATISTICS, WorkStatistics
from fictional_voices.errors import VoicesError
from fictional_voices.fiction.language import is_english
from fictional_voices.fiction.quote_table import complete
from fictional_voices.provenance.digests import file_digest
from fictional_voices.vectors import Rows, Vectors

SHIPPED_VOICE = Path(__file__).with_name("voice.safetensors")


class Voice(Pretrained):
    family: Literal["voice"] = "voice"
    weights: str | None = None  # the shipped model when null
    words: Annotated[float, Field(ge=0, le=1)] = 0.45
    constant: Annotated[float, Field(ge=0)] = 0.1
    work_statistics: bool = True

    def build(self) -> "VoiceEncoder":
        return VoiceEncoder(self)

    def inputs(self) -> list[Path]:
        return super().inputs() + ([Path(self.weights)] if self.weights else [])


class VoiceEncoder(Encoder):
    settings: Voice

    def __init__(self, settings: Voice) -> None:
        self.settings, self._backbone = settings, backbone(settings)
        self._path = Path(settings.weights) if settings.weights else SHIPPED_VOICE
        self._last_states: dict[str, object] = {}  # their provenance

    def load(self) -> None:
        self._backbone.load()

    @cached_property
    def _weights(self) -> Weights:
        return Weights.read(self._path)

    def _fit(self, quotes: pl.DataFrame) -> None:
        self._weights = learn(complete(quotes), self._backbone)

    def _encode(self, texts: list[str], progress: Progress) -> Vectors:
        return self._vectors(tidy(texts), self._states(texts, progress))

    def encode_together(self, works: Sequence[tuple[list[str], Rows]]) -> Vectors:
        """Some rows of each work, as if they were one work. Their states are in the cache."""
        texts = [line for work, rows in works for line in np.array(tidy(work), object)[rows]]
        return self._vectors(texts, np.vstack([self._states(work)[rows] for work, rows in works]))

    def _states(self, texts: list[str], progress: Progress | None = None) -> Vectors:
        if len(texts) >= FEWEST_FOR_STATISTICS and not is_english(texts):
            raise VoicesError("voice knows only English, and this does not seem to be: use ngram")
        states = encode_cached(self._backbone, tidy(texts), progress)
        self._last_states = states.provenance
        if not self._weights.suit(states.vectors):
            raise VoicesError(
                f"the weights of voice were learned on another model than {self.settings.model}: "
                "to learn them anew, list it in run.train"
            )
        return states.vectors

    def _vectors(self, texts: list[str], states: Vectors) -> Vectors:
        work = WorkStatistics(texts, self.settings.work_statistics)
        style = work.style(states, self._weights)
        return work.vectors(style, self.settings.words, self.settings.constant)

    @property
    def provenance(self) -> dict[str, object]:
        # Cached states record their precision, which spares loading the model to ask it.
        states = self._last_states or self._backbone.provenance
        found = {key: states[key] for key in ("revision", "precision")}
        return self.settings.model_dump(mode="json") | found

    @cached_property
    def fingerprint(self) -> object:
        _ = self._weights
        states = self._backbone.fingerprint, code_version(self._backbone)
        return self.settings.model_dump(mode="json"), file_digest(self._path), states
