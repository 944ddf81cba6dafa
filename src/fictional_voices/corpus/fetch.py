"""Get PDNC at its pinned commit, with every file checked against a committed checksum."""

import tempfile
from pathlib import Path

import pooch

from fictional_voices.core.config import Source
from fictional_voices.core.errors import VoicesError
from fictional_voices.core.files import file_digest, write_bytes


def fetch(source: Source, checksums: Path, target: Path) -> None:
    """Copy from `source.local` if that folder exists; otherwise download."""
    local = Path(source.local) if source.local and Path(source.local).is_dir() else None
    for line in checksums.read_text("utf-8").splitlines():
        checksum, name = line.split(maxsplit=1)
        data = _copy(local / name, checksum) if local else _download(source, name, checksum)
        write_bytes(target / name, data)


def _copy(path: Path, checksum: str) -> bytes:
    if not path.is_file() or file_digest(path) != checksum:
        problem = "does not match its checksum" if path.is_file() else "is missing"
        raise VoicesError(
            f"{path} {problem}. Restore it from the pinned commit (with git's core.autocrlf "
            "off), or set sources.pdnc.local to null in params.yaml to download the corpus."
        )
    return path.read_bytes()


def _download(source: Source, name: str, checksum: str) -> bytes:
    url = f"{source.url.rstrip('/')}/{source.commit}/{name}"
    pooch.get_logger().setLevel("WARNING")
    with tempfile.TemporaryDirectory() as folder:
        try:
            return Path(pooch.retrieve(url, f"sha256:{checksum}", "file", folder)).read_bytes()
        except ValueError:
            raise VoicesError(
                f"{url} arrived damaged: it does not match its checksum. Run the stage again."
            ) from None
        except OSError as error:
            raise VoicesError(
                f"there is no local copy of the corpus at {source.local}, and {url} could not "
                f"be downloaded ({type(error).__name__}). Connect to the network, or check out "
                f"the corpus at commit {source.commit} and name its folder in "
                "sources.pdnc.local in params.yaml."
            ) from None
