"""A digest of what a file or folder holds."""

from collections.abc import Iterator
from pathlib import Path

from fictional_voices.provenance.digests import digest, file_digest
from fictional_voices.provenance.syntax import read_syntax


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
    """A file itself, or a folder's files through any links, less hidden ones and bytecode."""
    if path.is_file():
        yield path
    elif path.is_dir() and path.resolve() not in _above:
        for entry in sorted(path.iterdir()):
            if not entry.name.startswith(".") and entry.name != "__pycache__":
                yield from files_in(entry, (*_above, path.resolve()))
