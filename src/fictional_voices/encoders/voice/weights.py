"""What `voice` has learned, and which of its models may be used on a given work."""

import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from fictional_voices.errors import VoicesError
from fictional_voices.storage.files import write_bytes
from fictional_voices.vectors import Vectors

SHIPPED_VOICE = Path(__file__).with_name("voice.safetensors")
ALL = "all"  # the model trained on every fold
_OPENING, _MARKS, _SAME_WORK = 30, 300, 6  # letters; kept a work; found in a copy of it


def openings(texts: list[str]) -> NDArray[np.uint32]:
    """Hashes of how the longer quotes begin, by which any edition of a work is known."""
    letters = ("".join(filter(str.isalpha, text[: 3 * _OPENING])).lower() for text in texts)
    hashes = {zlib.crc32(text[:_OPENING].encode()) for text in letters if len(text) >= _OPENING}
    return np.array(sorted(hashes), np.uint32)


def marks(texts: list[str]) -> NDArray[np.uint32]:
    return openings(texts)[:_MARKS]


@dataclass(frozen=True)
class Weights:
    """Tensors named `<part>.<model>`. A model with no `usual` or `whiten` uses those of ALL."""

    tensors: dict[str, NDArray[np.generic]]

    def model_for(self, texts: list[str]) -> str:
        """The model that was tested on this work, if any was; else the one trained on all."""
        found = openings(texts)
        shared = {
            name.removeprefix("held_out."): int(np.isin(hashes, found).sum())
            for name, hashes in sorted(self.tensors.items())
            if name.startswith("held_out.")
        }
        best = max(shared, key=shared.__getitem__)
        return best if shared[best] >= _SAME_WORK else ALL

    def get(self, part: str, model: str) -> Vectors:
        name = f"{part}.{model}" if f"{part}.{model}" in self.tensors else f"{part}.{ALL}"
        if name not in self.tensors:
            raise VoicesError(
                "these fold weights are for PDNC's novels alone: for other works set "
                "encoders.voice.weights to null, which uses the shipped model"
            )
        return self.tensors[name].astype(np.float32)

    def write(self, path: Path) -> None:
        write_bytes(path, safetensors.numpy.save(self.tensors))

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return cls(safetensors.numpy.load_file(path))
        except (OSError, safetensors.SafetensorError):
            raise VoicesError(f"{path} is missing or damaged: is voice in run.train?") from None
