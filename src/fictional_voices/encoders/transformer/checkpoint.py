"""Find a model's files, on the hub or in a folder. No code is ever downloaded."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fictional_voices.core.errors import VoicesError
from fictional_voices.core.files import digest, file_digest, write_text

# Read by huggingface_hub when it is first imported.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

_SMALL_FILES = ["*.json", "*.txt", "*.model", "*.jinja"]
_EXPORTS = ["onnx/*", "openvino/*", "coreml/*"]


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
        files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
        hashes = {n: file_digest(p) for n, p in files.items() if p.is_file() and n[0] != "."}
        return Checkpoint(model, folder, f"sha256:{digest(hashes)}")
    folder = _download(model, revision)
    return Checkpoint(model, folder, folder.name)


def _download(model: str, revision: str | None) -> Path:
    from huggingface_hub import constants, snapshot_download

    def snapshot(patterns: list[str], at: str | None) -> Path:
        return Path(
            snapshot_download(
                model, revision=at, allow_patterns=_SMALL_FILES + patterns, ignore_patterns=_EXPORTS
            )
        )

    # A commit never changes, so a finished download needs no network.
    done = Path(constants.HF_ASSETS_CACHE) / "fictional-voices" / digest(model, revision)
    if done.is_file() and (Path(done.read_text("utf-8")) / "config.json").is_file():
        return Path(done.read_text("utf-8"))
    try:
        folder = snapshot(["*model*.safetensors"], revision)
        modules = [config.parent for config in folder.rglob("config.json")]
        lacking = [m.relative_to(folder) for m in modules if not any(m.glob("*.safetensors"))]
        if lacking:
            snapshot([(m / "pytorch_model*.bin").as_posix() for m in lacking], folder.name)
    except Exception as error:  # the hub client raises from several unrelated hierarchies
        cause = str(error.__cause__ or error).strip().split("\n")[0][:160]
        at = f" at revision {revision}" if revision else ""
        raise VoicesError(
            f"the model {model}{at} is not a folder here, and the hub did not give it "
            f"({cause}). Check the name and your connection, or give a folder that holds it."
        ) from None
    _verify(model, folder)
    if revision and re.fullmatch("[0-9a-f]{40}", revision):
        write_text(done, str(folder))
    return folder


def _verify(model: str, folder: Path) -> None:
    """The hub's cache links a large file to a blob named by its SHA-256, but checks only size."""
    for link in filter(Path.is_symlink, list(folder.rglob("*"))):
        blob = link.parent / link.readlink()  # which may itself link to a store of other hashes
        if len(blob.name) == 64 and file_digest(blob) != blob.name:
            for path in (blob.resolve(), blob, link):
                path.unlink(missing_ok=True)
            raise VoicesError(f"{link.name} of {model} arrived damaged. Run again to download it.")
