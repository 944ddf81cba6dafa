"""Download a model's weights from the hub, and check them. No code is ever downloaded."""

import json
import os
import re
from pathlib import Path

from fictional_voices.errors import VoicesError
from fictional_voices.provenance.digests import digest, file_digest
from fictional_voices.storage.files import write_text

# Read by huggingface_hub when it is first imported.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

_SMALL_FILES = ["*.json", "*.txt", "*.model", "*.jinja"]
_EXPORTS = ["onnx/*", "openvino/*", "coreml/*"]


def download(model: str, revision: str | None) -> Path:
    from huggingface_hub import constants, snapshot_download

    def snapshot(patterns: list[str], at: str | None) -> Path:
        return Path(
            snapshot_download(
                model, revision=at, allow_patterns=_SMALL_FILES + patterns, ignore_patterns=_EXPORTS
            )
        )

    # A commit never changes, so a finished download needs no network.
    done = Path(constants.HF_ASSETS_CACHE) / "fictional-voices" / digest("checked", model, revision)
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
    """The hub's client checks only a file's size."""
    repository = folder.parents[1]
    for name, expected in _hashes(folder).items():
        file = folder / name
        if file.is_file() and file_digest(file) != expected:
            for path in (file.resolve(), repository / "blobs" / expected, file):
                path.unlink(missing_ok=True)
            raise VoicesError(f"{name} of {model} arrived damaged. Run again to download it.")


def _hashes(folder: Path) -> dict[str, str]:
    """The SHA-256 of each large file, from the listing that the client keeps of the commit."""
    listing = folder.parents[1] / "trees" / f"{folder.name}.json"
    if listing.is_file():
        files = json.loads(listing.read_bytes())["files"]
        return {name: file["lfs_sha256"] for name, file in files.items() if "lfs_sha256" in file}
    # An older client's cache, read offline: a file links to a blob that is named by its hash.
    links = {p.relative_to(folder).as_posix(): p for p in folder.rglob("*") if p.is_symlink()}
    return {name: p.readlink().name for name, p in links.items() if len(p.readlink().name) == 64}
