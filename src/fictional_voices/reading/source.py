"""Reading a user's file, within a size limit."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import chardet

from fictional_voices.errors import VoicesError

MEGABYTE = 1_000_000
FILE_LIMIT = 200 * MEGABYTE
UNPACKED_LIMIT = 400 * MEGABYTE
BOOK_LIMIT = 20 * MEGABYTE  # War and Peace is 3 MB
WORD_LIMIT = 100 * MEGABYTE  # of XML, which is mostly formatting
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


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
    return as_text(read_bytes(path, limit), path)


def read_prose(path: Path) -> str:
    """A book or a script, with every kind of line end and space made plain."""
    text = re.sub("[\v\x85\u2028\u2029]", "\n", read_text(path, BOOK_LIMIT))
    return re.sub(r"[^\S\n\t ]", " ", text)


def as_text(data: bytes, name: object, declared: str | None = None) -> str:
    """With every line ending as LF. Latin-1 is left to Windows-1252, as browsers leave it."""
    others = [declared] if declared and declared.lower() not in ("iso-8859-1", "utf8") else []
    try:
        found = chardet.detect(data, include_encodings=[*_ENCODINGS, *others], max_bytes=len(data))
        text = data.decode(found["encoding"] or "")
    except (LookupError, ValueError):
        raise VoicesError(
            f"{name}: not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8"
        ) from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def opened_archive(path: Path, kind: str, *errors: type[Exception]) -> Iterator[zipfile.ZipFile]:
    """A format that is a zip file. Whatever is amiss inside it ends in one message."""
    check_size(path, path.stat().st_size)
    amiss: tuple[type[Exception], ...] = (
        zipfile.BadZipFile,
        zlib.error,
        LookupError,
        RuntimeError,
        SyntaxError,
        AttributeError,
        *errors,
    )
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except amiss as error:
        raise VoicesError(f"{path}: not a readable {kind} ({error})") from None
