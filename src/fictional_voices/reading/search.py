"""Which files of a folder hold fiction."""

from pathlib import Path

from fictional_voices.errors import VoicesError
from fictional_voices.reading.formats.pdnc import novel_folders
from fictional_voices.reading.registry import (
    FORMATS,
    BookFormat,
    DialogueFormat,
    files_beside,
    format_of,
    suffixes,
)
from fictional_voices.storage.folders import ANALYSED, ATTRIBUTED, results_for

_NOT_DIALOGUE = ("aliases", "cast", "readme", "license", "licence")


def find_sources(path: Path) -> list[Path]:
    """The files, and PDNC-layout folders, that a path stands for."""
    if not path.exists():
        raise VoicesError(f"{path}: no such file or folder")
    if path.is_file():
        return [path.parent if path.name == "quotation_info.csv" else path]
    found = novel_folders(path) or _within(path)
    if not found:
        searched = (f for f in FORMATS if isinstance(f, DialogueFormat) or f.searched)
        raise VoicesError(f"{path}: no file here ends in {suffixes(searched)}")
    return found


def _within(folder: Path) -> list[Path]:
    if (folder / "quotation_info.csv").exists():
        return [folder]
    if (folder / ATTRIBUTED).exists():  # the rest are copies of it, or results
        return [folder / "quotes.csv"]
    if (folder / ANALYSED).exists():
        return []
    entries = sorted(
        (entry for entry in folder.iterdir() if not entry.name.startswith((".", "~$"))), key=str
    )
    formats = {entry: format_of(entry) for entry in entries if not entry.is_dir()}
    annotated = {file.stem for file, kind in formats.items() if isinstance(kind, DialogueFormat)}
    books = {
        file for file, kind in formats.items() if isinstance(kind, BookFormat) and kind.searched
    }
    results = {results_for(book).name for book in books}
    found = []
    for entry in entries:
        if entry.is_dir():
            found += [] if entry.name in results else _within(entry)  # or it would count twice
        elif entry.stem.lower() in _NOT_DIALOGUE:
            continue
        elif isinstance(formats[entry], DialogueFormat) or (
            entry in books and entry.stem not in annotated
        ):
            found.append(entry)
    return found


def read_beside(path: Path) -> list[Path]:
    """The files outside a path that reading it also opens."""
    sources = novel_folders(path) if path.is_dir() else find_sources(path) if path.exists() else []
    beside = {file.resolve() for source in sources for file in files_beside(source)}
    return sorted(file for file in beside if not file.is_relative_to(path.resolve()))
