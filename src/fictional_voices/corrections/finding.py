"""Which folder holds a book's corrections. A book is known by its content, not by its name."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from functools import lru_cache
from itertools import chain, count
from pathlib import Path

from fictional_voices.corrections.folder import BookFolder
from fictional_voices.errors import VoicesError
from fictional_voices.provenance.digests import digest
from fictional_voices.storage.cache_folder import cache_folder
from fictional_voices.storage.files import write_text
from fictional_voices.storage.folders import is_attributed, results_for

_SAME_FILE, _MOVED_FILE = 0.1, 0.5  # the share of its phrases that an edited book must keep


def holds(folder: BookFolder, path: Path, text: str) -> bool:
    if digest(text) in (*folder.store.names("edition"), folder.format_1.get("text")):
        return True
    if _is_anothers(folder, path):
        return False
    ours, theirs = _phrases(text), _phrases(folder.text)
    shared = len(ours & theirs) / max(min(len(ours), len(theirs)), 1)
    if not folder.text:  # only its tables are left
        return folder.quotes.exists() and folder.format_1.get("work", path.stem) == path.stem
    return shared >= (_SAME_FILE if path.resolve() in _sources(folder) else _MOVED_FILE)


def folder_of(path: Path, text: str, *likely: Path, everywhere: bool = True) -> Path | None:
    """One with edits comes first. `everywhere` also tries all that have been used before."""
    usual = results_for(path)
    expected = [*likely, path.parent / usual, *([usual] if everywhere else [])]
    near = [*path.parent.glob("*-voices"), *(Path().glob("*-voices") if everywhere else [])]
    far = list(_remembered()) if everywhere else []

    def may_be_its_own(folder: BookFolder) -> bool:
        is_wanted = folder.has_edits or (not likely and folder.path in near)
        return is_wanted and not _is_anothers(folder, path)  # a copy of a book goes its own way

    first = None
    others = _holding([*sorted(near), *far], path, text, may_be_its_own)
    for folder in chain(list(_holding(expected, path, text)), others):
        if folder.has_edits:
            return folder.path
        first = first or folder.path
    return first


def edits_elsewhere(path: Path, text: str) -> Path | None:
    """Any folder with edits to this book, or to a copy of it."""
    places = [*sorted(Path().glob("*-voices")), *_remembered()]
    return next((f.path for f in _holding(places, path, text, lambda f: f.has_edits)), None)


def _holding(
    places: list[Path], path: Path, text: str, wanted: Callable[[BookFolder], bool] | None = None
) -> Iterator[BookFolder]:
    """In a search for those `wanted`, one that is damaged, or has lost its text, is passed over."""
    for place in filter(is_attributed, dict.fromkeys(places)):
        with suppress(VoicesError) if wanted else nullcontext():
            folder = BookFolder(place)
            if (not wanted or (wanted(folder) and folder.text)) and holds(folder, path, text):
                yield folder


def _sources(folder: BookFolder) -> list[Path]:
    return [(folder.path / source).resolve() for source in folder.store.names("source")]


def _is_anothers(folder: BookFolder, path: Path) -> bool:
    """It was made for another file, which is still there."""
    sources = _sources(folder)
    return path.resolve() not in sources and any(file.exists() for file in sources)


def free_folder(usual: Path, path: Path, text: str) -> Path:
    """Another book of the same name may have the usual one."""
    stem, suffix = usual.name.removesuffix("-voices"), "-voices" * usual.name.endswith("-voices")
    names = (usual if n == 1 else usual.with_name(f"{stem}-{n}{suffix}") for n in count(1))
    return next(n for n in names if not (f := BookFolder(n)).is_used or holds(f, path, text))


def remember(folder: BookFolder, path: Path) -> None:
    try:  # relative, so that the two can be moved or copied together
        source = os.path.relpath(path.resolve(), folder.path.resolve())
    except ValueError:  # on another drive
        source = str(path.resolve())
    folder.store.put("source", Path(source).as_posix(), "")
    place = str(folder.path.resolve())
    with suppress(VoicesError, OSError):  # a convenience, which must not stop a run
        write_text(cache_folder() / "books" / digest(place), place)


def _remembered() -> Iterator[Path]:
    """The one last used comes first."""
    entries = (cache_folder() / "books").glob("[!.]*")
    for entry in sorted(entries, key=lambda entry: -entry.stat().st_mtime):
        yield Path(entry.read_text("utf-8"))


@lru_cache(maxsize=2)  # the book's own are asked for beside each folder's
def _phrases(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"[^\W_]+", text.casefold())
    return set(zip(words, words[1:], words[2:], words[3:], words[4:], strict=False))
