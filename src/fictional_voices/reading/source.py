"""Reading a user's file, within a size limit."""

from pathlib import Path

from charset_normalizer import from_bytes

from fictional_voices.errors import VoicesError

MEGABYTE = 1_000_000
FILE_LIMIT = 200 * MEGABYTE
UNPACKED_LIMIT = 400 * MEGABYTE
BOOK_LIMIT = 20 * MEGABYTE  # War and Peace is 3 MB


def check_size(name: object, size: int, limit: int = FILE_LIMIT) -> None:
    if size > limit:
        raise VoicesError(
            f"{name}: {size / MEGABYTE:,.0f} MB is over the limit of {limit // MEGABYTE} MB"
        )


def read_bytes(path: Path, limit: int = FILE_LIMIT) -> bytes:
    if not path.is_file():
        raise VoicesError(f"{path}: no such file")
    check_size(path, path.stat().st_size, limit)
    data = path.read_bytes()
    if not data.strip():
        raise VoicesError(f"{path}, line 1: the file is empty")
    return data


def read_text(path: Path, limit: int = FILE_LIMIT) -> str:
    """The file's text, with every line ending as LF."""
    match = from_bytes(read_bytes(path, limit), cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None:
        raise VoicesError(f"{path}: not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    return str(match).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
