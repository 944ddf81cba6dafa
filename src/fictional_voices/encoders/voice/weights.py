"""What `voice` has learned."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import safetensors.numpy

from fictional_voices.errors import VoicesError
from fictional_voices.storage.files import write_bytes
from fictional_voices.vectors import Vectors, unit

_ARRAYS = ("usual", "whiten", "speakers")


@dataclass(frozen=True)
class Weights:
    usual: Vectors  # the mean of the backbone's states
    whiten: Vectors  # to coordinates in which quotes vary alike
    speakers: Vectors  # to those in which one speaker differs from another
    works: list[str]  # that it learned from

    def suit(self, states: Vectors) -> bool:
        """One model's states all lean one way, and another's do not lean that way."""
        same_width = states.shape[1] == len(self.usual)
        return same_width and bool(unit(states.mean(axis=0)) @ unit(self.usual) > 0.5)

    def write(self, path: Path) -> None:
        arrays = {name: np.ascontiguousarray(getattr(self, name), np.float16) for name in _ARRAYS}
        write_bytes(path, safetensors.numpy.save(arrays, {"works": json.dumps(self.works)}))

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            with safetensors.safe_open(path, "numpy") as file:
                usual, whiten, speakers = (file.get_tensor(n).astype(np.float32) for n in _ARRAYS)
                return cls(usual, whiten, speakers, json.loads(file.metadata()["works"]))
        except (OSError, safetensors.SafetensorError):
            raise VoicesError(
                f"{path} is missing, or holds no weights of this version's voice: without the key "
                "`weights`, the shipped ones are used"
            ) from None
