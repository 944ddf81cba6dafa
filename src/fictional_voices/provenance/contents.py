"""A digest of what a file or folder holds."""

import re
from collections.abc import Iterator
from pathlib import Path

from fictional_voices.provenance.digests import digest, file_digest
from fictional_voices.provenance.syntax import read_syntax

# What tools keep beside a user's files, and so differs from one clone to the next.
is_litter = re.compile(
    r"__pycache__|\.(DS_Store|cache|dvc|env|git|ipynb_checkpoints|venv|.*\.swp|~lock\..*)|~\$.*"
).fullmatch


def content_digest(path: Path) -> str:
    """Python files count by their syntax, so that a comment changes nothing."""
    return digest(
        {
            file.relative_to(path).as_posix(): (
                read_syntax(file.read_bytes()).digest if file.suffix == ".py" else file_digest(file)
            )
            for file in files_in(path)
        }
    )


def files_in(path: Path, _above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """A file itself, or a folder's files through any links, less the litter."""
    if path.is_file():
        yield path
    elif path.is_dir() and path.resolve() not in _above:
        for entry in sorted(path.iterdir()):
            if not is_litter(entry.name):
                yield from files_in(entry, (*_above, path.resolve()))
