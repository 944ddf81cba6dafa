"""Writing files so that a reader sees the whole of one, or none of it."""

import hashlib
import io
import json
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from fictional_voices.core.errors import VoicesError

if TYPE_CHECKING:
    import polars as pl


def write_bytes(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    except OSError as error:
        raise VoicesError(f"cannot write {path}: {error.strerror}") from None
    finally:
        partial.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def write_json(path: Path, value: object) -> None:
    write_text(path, json.dumps(value, indent=2, ensure_ascii=False, allow_nan=False) + "\n")


def write_parquet(path: Path, frame: "pl.DataFrame") -> None:
    buffer = io.BytesIO()
    frame.rechunk().write_parquet(buffer)
    write_bytes(path, buffer.getvalue())


@contextmanager
def exclusive(folder: Path) -> Iterator[None]:
    """Keep a second run out of a folder of results. A killed run's lock dies with it."""
    from filelock import FileLock, Timeout  # slow to import, and no stage needs it

    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / ".lock", timeout=0):
            yield
    except Timeout:
        raise VoicesError(f"another run is writing to {folder}: wait for it to end") from None


def digest(*parts: object) -> str:
    """A stable hash of JSON-like values."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def file_stem(name: str) -> str:
    """A file name for a work: its own name if that is safe, and never another work's."""
    safe = re.sub(r"[^A-Za-z0-9_-]+", "_", name)[:80]
    return name if safe == name else f"{safe}-{digest(name)[:8]}"
