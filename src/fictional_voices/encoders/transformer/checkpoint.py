"""Find a model's files, on the hub or in a folder."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fictional_voices.encoders.transformer.hub import download
from fictional_voices.errors import VoicesError
from fictional_voices.provenance.contents import content_digest


@dataclass(frozen=True)
class Checkpoint:
    name: str
    folder: Path
    revision: str  # the hub's commit, or a hash of the folder's files

    def read_json(self, file: str) -> Any:
        try:
            return json.loads((self.folder / file).read_bytes())
        except (OSError, ValueError):
            raise VoicesError(f"{self.name} has no readable {file}") from None


def find_checkpoint(model: str, revision: str | None) -> Checkpoint:
    folder = Path(model).expanduser()
    if folder.is_dir():
        return Checkpoint(model, folder, f"sha256:{content_digest(folder)}")
    folder = download(model, revision)
    return Checkpoint(model, folder, folder.name)
