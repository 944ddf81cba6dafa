"""What the pretrained families share. Torch and the weights load only when they are needed."""

from abc import abstractmethod
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Generic, Literal, TypeVar

from pydantic import Field

from fictional_voices.encoders.base import Encoder, EncoderSettings, Progress
from fictional_voices.encoders.transformer.checkpoint import Checkpoint, find_checkpoint
from fictional_voices.encoders.transformer.inference.network import Network, TokenIds
from fictional_voices.errors import VoicesError
from fictional_voices.vectors import Vectors

if TYPE_CHECKING:
    from fictional_voices.encoders.transformer.inference.runner import Runner


class Pretrained(EncoderSettings):
    model: str
    revision: str | None = None
    max_tokens: Annotated[int, Field(ge=3)] = 64
    precision: Literal["auto", "half", "float32", "bfloat16", "float16", "int8"] = "auto"

    def inputs(self) -> list[Path]:
        folder = Path(self.model).expanduser()
        return [folder] if folder.is_dir() else []


Settings = TypeVar("Settings", bound=Pretrained)


class PretrainedEncoder(Encoder, Generic[Settings]):
    settings: Settings

    def __init__(self, settings: Settings, checkpoint: Checkpoint | None = None) -> None:
        from fictional_voices.encoders.transformer.inference.hardware import hardware_choices

        self.settings = settings
        self.checkpoint = checkpoint or find_checkpoint(settings.model, settings.revision)
        self._choices = hardware_choices(settings.precision)
        self._device = self._choices[0].device

    @abstractmethod
    def _build(self) -> Network: ...

    @cached_property
    def _loaded(self) -> tuple[Network, "Runner"]:
        import torch

        from fictional_voices.encoders.transformer.inference.precision import fastest_runner

        try:
            network = self._build()
            runner = fastest_runner(network, self._choices)
        except torch.OutOfMemoryError:
            raise VoicesError(f"the GPU has no room for {self.checkpoint.name}") from None
        return network, runner

    def load(self) -> None:
        self.encode(["A first line."])

    @property
    def tokenizer(self) -> Any:
        return self._loaded[0].tokenizer

    def token_states(self, texts: list[TokenIds]) -> list[Vectors]:
        return self._loaded[1].token_states(texts)

    def _run(self, texts: list[str], progress: Progress) -> Vectors:
        network, runner = self._loaded
        return runner.run(network.tokenize(texts), progress)

    @property
    def _precision(self) -> str:
        return self._loaded[1].hardware.precision

    @property
    def provenance(self) -> dict[str, object]:
        return self._described | {"precision": self._precision}

    @property
    def fingerprint(self) -> object:
        # The model and the choices decide the precision, so a cached work loads no weights.
        return self._described, [(choice.kind, choice.precision) for choice in self._choices]

    @property
    def _described(self) -> dict[str, object]:
        return self.settings.model_dump(mode="json") | {"revision": self.checkpoint.revision}
