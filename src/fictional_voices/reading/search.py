"""Which files of a folder hold fiction."""

import re
from pathlib import Path

from fictional_voices.errors import VoicesError
from fictional_voices.reading.formats.pdnc import novel_folders
from fictional_voices.reading.registry import FORMATS, SUFFIXES, files_beside, format_of
from fictional_voices.storage.folders import (
    ANALYSED,
    is_attributed,
    record_files,
    results_for,
)

_NOT_DIALOGUE = ("aliases", "cast", "readme", "license", "licence")


def find_sources(path: Path) -> list[Path]:
    """The files, and PDNC-layout folders, that a path stands for."""
    if not path.exists():
        raise VoicesError(f"{path}: no such file or folder")
    if path.is_file():
        return [path.parent if path.name == "quotation_info.csv" else path]
    found = novel_folders(path) or _within(path)
    if not found:
        raise VoicesError(f"{path}: no file here ends in {SUFFIXES}")
    return found


def _within(folder: Path) -> list[Path]:
    if (folder / "quotation_info.csv").exists():
        return [folder]
    if is_attributed(folder):  # the rest are copies of it, or results
        return [folder / "quotes.csv"]
    if (folder / ANALYSED).exists():
        return []
    entries = sorted(
        (entry for entry in folder.iterdir() if not entry.name.startswith((".", "~$"))), key=str
    )
    formats = {e: known for e in entries if e.suffix and e.is_file() and (known := format_of(e))}
    # One name is one work: a book is passed over for its annotations, or for a plainer copy.
    first = {file.stem: file for file in sorted(formats, key=lambda f: -FORMATS.index(formats[f]))}
    # The results of a book that is here would count it twice.
    books = "|".join(re.escape(f.stem) for f, known in formats.items() if not known.annotated)
    is_results = re.compile(rf"({books})(-\d+)?-voices").fullmatch
    found = []
    for entry in entries:
        if entry.is_dir():
            found += [] if is_results(entry.name) else _within(entry)
        elif entry.stem.lower() in _NOT_DIALOGUE:
            continue
        elif entry in formats and (formats[entry].annotated or first[entry.stem] == entry):
            found.append(entry)
    return found


def read_beside(path: Path) -> list[Path]:
    """The files outside a path that reading it also opens."""
    sources = novel_folders(path) if path.is_dir() else find_sources(path) if path.exists() else []
    beside = {file.resolve() for source in sources for file in files_beside(source)}
    beside |= {file.resolve() for file in record_files(path.parent / results_for(path))}
    return sorted(file for file in beside if not file.is_relative_to(path.resolve()))
