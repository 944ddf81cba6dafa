"""Which version of this package is running."""

from importlib.metadata import version
from pathlib import Path

from fictional_voices.provenance.contents import files_in
from fictional_voices.provenance.digests import digest, file_digest
from fictional_voices.provenance.imports import PACKAGE

DISTRIBUTION = "fictional-voices"


def release(package: Path = PACKAGE) -> str:
    """The version number, and a digest that tells apart two commits with one number."""
    files = {file.relative_to(package).as_posix(): file_digest(file) for file in files_in(package)}
    return f"{version(DISTRIBUTION)}+{digest(files)[:12]}"
