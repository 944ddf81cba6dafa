"""The folders of results that the commands make."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fictional_voices.errors import VoicesError
from fictional_voices.provenance.digests import digest

# In a folder of results: the marks of `voices analyse` and `voices attribute`
ANALYSED = ".analysed"
ATTRIBUTED = ".written.json"
STORE = "corrections.db"
_PATIENCE = 5  # seconds: long enough for `voices review` to write its tables


def is_attributed(folder: Path) -> bool:
    return any((folder / name).exists() for name in (STORE, ATTRIBUTED))


def results_for(source: Path, *others: Path) -> Path:
    """The usual folder for what the commands make of a user's files."""
    if len(others) > 1:
        names = digest([other.name for other in others])[:4]
        return Path(f"{source.stem}-and-{len(others)}-more-{names}-voices")
    return Path("-and-".join(path.stem for path in (source, *others)) + "-voices")


def record_files(folder: Path) -> list[Path]:
    """Those of a book's folder that its corrections are read from."""
    names = (STORE, ATTRIBUTED, "quotes.csv", "cast.csv", "book.txt")
    return [folder / name for name in names if (folder / name).is_file()]


@contextmanager
def exclusive(folder: Path) -> Iterator[None]:
    """Keep a second run out of a folder of results. A killed run's lock dies with it."""
    from filelock import FileLock, Timeout  # slow to import, and no stage needs it

    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / ".lock", timeout=_PATIENCE):
            yield
    except Timeout:
        raise VoicesError(f"another run is writing to {folder}: wait for it to end") from None
