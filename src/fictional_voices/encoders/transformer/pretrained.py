"""What the pretrained families share. Weights load only when a quote needs them."""

from abc import abstractmethod
from functools import cached_property
from typing import Generic, TypeVar

from fictional_voices.core.config import Pretrained
from fictional_voices.core.vectors import Vectors
from fictional_voices.encoders.base import Encoder, Progress
from fictional_voices.encoders.transformer.checkpoint import find_checkpoint
from fictional_voices.encoders.transformer.hardware import choose_hardware
from fictional_voices.encoders.transformer.runner import Pool, Runner

Settings = TypeVar("Settings", bound=Pretrained)


class PretrainedEncoder(Encoder, Generic[Settings]):
    settings: Settings

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.checkpoint = find_checkpoint(settings.model, settings.revision)
        self.hardware = choose_hardware(settings.precision)

    @abstractmethod
    def _build(self) -> tuple[Runner, Pool]: ...

    @cached_property
    def _loaded(self) -> tuple[Runner, Pool]:
        return self._build()

    def load(self) -> None:
        self.encode(["A first line."])

    def _run(self, texts: list[str], progress: Progress) -> Vectors:
        runner, pool = self._loaded
        return runner.run(texts, pool, progress)

    @property
    def provenance(self) -> dict[str, object]:
        return self.settings.model_dump(mode="json") | {
            "revision": self.checkpoint.revision,
            "precision": self.hardware.precision,
        }
