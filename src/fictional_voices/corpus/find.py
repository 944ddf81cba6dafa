"""Which files of a folder hold fiction."""

from pathlib import Path

from fictional_voices.core.errors import VoicesError
from fictional_voices.core.paths import ANALYSED, ATTRIBUTED, results_for
from fictional_voices.corpus.readers.pdnc import novel_folders
from fictional_voices.corpus.tables import grid

BOOKS = (".txt", ".epub")
_ANNOTATED = (*grid.SUFFIXES, ".xml", ".tei", ".quotes")
SUFFIXES = (*_ANNOTATED, *BOOKS)
_NOT_DIALOGUE = ("aliases", "cast", "readme", "license", "licence")


def find_sources(path: Path) -> list[Path]:
    """The files, and PDNC-layout folders, that a path stands for."""
    if not path.exists():
        raise VoicesError(f"{path}: no such file or folder")
    if path.is_file():
        return [path.parent if path.name == "quotation_info.csv" else path]
    found = novel_folders(path) or _within(path)
    if not found:
        raise VoicesError(f"{path}: no file here ends in {', '.join(SUFFIXES)}")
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
    annotated = {entry.stem for entry in entries if entry.suffix.lower() in _ANNOTATED}
    books = {results_for(entry).name for entry in entries if entry.suffix.lower() in BOOKS}
    found = []
    for entry in entries:
        suffix = entry.suffix.lower()
        if entry.is_dir():
            found += [] if entry.name in books else _within(entry)  # or it would count twice
        elif entry.stem.lower() in _NOT_DIALOGUE:
            continue
        elif suffix in _ANNOTATED or (suffix in BOOKS and entry.stem not in annotated):
            found.append(entry)
    return found
