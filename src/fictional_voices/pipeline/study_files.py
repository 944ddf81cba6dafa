"""The files of a study that come from the package, for `voices init` and `voices upgrade`."""

import hashlib
import re
from pathlib import Path

from fictional_voices.pipeline.defaults import TEMPLATE
from fictional_voices.pipeline.fingerprints import ALWAYS_CHANGED
from fictional_voices.pipeline.pin import STUDY_FORMAT, Pin
from fictional_voices.provenance.release import release

# In the package they have other names, or git and DVC would take them for their own.
_FOLLOW_THE_VERSION = {
    "dvc.yaml": "pipeline.yaml",
    "plots/curves.vl.json": "curves.vl.json",
    "README.md": "README.md",
    ".github/workflows/study.yml": "workflow.yml",
    ".gitignore": "gitignore",
    ".gitattributes": "gitattributes",
    ".dvcignore": "dvcignore",
}
_WRITTEN_ONCE = {
    "accepted.yaml": "accepted.yaml",
    "custom/README.md": "custom.md",
    "data/pdnc.sha256": "pdnc.sha256",
    ".dvc/config": "dvc_config",
    ".dvc/.gitignore": "dvc_gitignore",
}
# In a user's own file of these names, the study still needs its lines.
MERGED = (".gitattributes", ".dvcignore")
REQUIREMENTS = "requirements.txt"


def versioned_files() -> dict[str, bytes]:
    return {name: (TEMPLATE / file).read_bytes() for name, file in _FOLLOW_THE_VERSION.items()}


def starting_files() -> dict[str, bytes]:
    """These are the user's from then on."""
    return {name: (TEMPLATE / file).read_bytes() for name, file in _WRITTEN_ONCE.items()}


def new_pin() -> Pin:
    written = {name: text_digest(data) for name, data in versioned_files().items()}
    return Pin(format=STUDY_FORMAT, version=release(), written=written)


def text_digest(data: bytes) -> str:
    """Neither git's line endings nor the flag that `fingerprint` sets is an edit."""
    plain = ALWAYS_CHANGED.sub(b"false", data.replace(b"\r\n", b"\n"))
    return hashlib.sha256(plain).hexdigest()


def with_lines(own: bytes, needed: bytes) -> bytes:
    missing = [line for line in needed.splitlines() if line not in own.splitlines()]
    gap = b"\n" if missing and own and not own.endswith(b"\n") else b""
    return own + gap + b"".join(line + b"\n" for line in missing)


def with_requirement(file: Path, line: str) -> bytes:
    """Any other requirements stay."""
    own = file.read_bytes().splitlines(keepends=True) if file.exists() else []
    others = (row for row in own if not re.match(rb"(?i)\s*fictional[-_.]voices(?![\w.-])", row))
    return with_lines(b"".join(others), line.encode())
