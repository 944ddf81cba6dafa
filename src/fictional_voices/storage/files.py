"""Writing files so that a reader sees the whole of one, or none of it."""

import io
import json
import shutil
import uuid
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from fictional_voices.errors import VoicesError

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


def write_parquet(path: Path, frame: "pl.DataFrame", about: dict[str, str] | None = None) -> None:
    buffer = io.BytesIO()
    frame.rechunk().write_parquet(buffer, metadata=about)
    write_bytes(path, buffer.getvalue())


def remove(path: Path) -> None:
    """A file or a folder, and the folder above if that leaves it empty."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
    with suppress(OSError):
        path.parent.rmdir()
