"""The interface that every encoder has."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import ArrayLike

from fictional_voices.errors import VoicesError
from fictional_voices.settings import Section
from fictional_voices.vectors import Pooling, Vectors

if TYPE_CHECKING:
    import polars as pl

Progress = Callable[[float], None]  # called with the fraction of a work that is done


class EncoderSettings(Section, ABC):
    """One entry of `encoders` in params.yaml. Each family has its own kind."""

    family: str

    @abstractmethod
    def build(self) -> "Encoder": ...

    def inputs(self) -> list[Path]:
        """The user's own files and folders that its vectors depend on."""
        return []


class Encoder(ABC):
    """Turns the quotes of one work into one vector each."""

    settings: EncoderSettings | None = None  # from which a cluster's worker can build it again
    must_learn = False  # it is in a study's run.train
    fitted_on: tuple["pl.DataFrame", ...] = ()
    _learned = 0  # of those

    def encode(self, texts: Sequence[str], progress: Progress | None = None) -> Vectors:
        """Pass all of a work's quotes at once: some encoders use their statistics."""
        if isinstance(texts, str) or len(texts) == 0:
            raise VoicesError("encode takes a list of one or more quotes")
        for quotes in self.fitted_on[self._learned :]:
            self._fit(quotes)
            self._learned += 1
        return checked(self._encode(list(texts), progress or unreported), len(texts))

    def fit(self, quotes: "pl.DataFrame") -> Self:
        """Learn from a quote table. That waits for `encode`, so cached vectors cost no training."""
        self.fitted_on = (*self.fitted_on, quotes)
        return self

    def _fit(self, quotes: "pl.DataFrame") -> None:
        raise VoicesError("only voice, and a Python class with fit(quotes), can be trained")

    @abstractmethod
    def _encode(self, texts: list[str], progress: Progress) -> Vectors: ...

    @property
    @abstractmethod
    def provenance(self) -> dict[str, object]:
        """The model and its settings, as each shard records them."""

    @property
    def fingerprint(self) -> object:
        """Everything but the texts, the code and what it was fitted on that decides the vectors."""
        return self.provenance

    @property
    def pooling(self) -> Pooling:
        return Pooling()

    def load(self) -> None:  # noqa: B027
        """Load the model now, so that a bad one fails before any long work."""

    def for_work(self, work: str) -> "Encoder":
        """The encoder to use on this work, if its name matters."""
        return self


def checked(encoded: ArrayLike, quotes: int) -> Vectors:
    vectors = np.asarray(encoded, np.float32)
    if vectors.ndim != 2 or len(vectors) != quotes or not vectors.size:
        raise VoicesError(f"{quotes} quotes were encoded as an array of shape {vectors.shape}")
    if not np.isfinite(vectors).all():
        raise VoicesError("the encoder returned NaN or infinity")
    return vectors


def unreported(fraction: float) -> None:
    """Progress that nobody watches."""
