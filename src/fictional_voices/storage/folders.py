"""The folders of results that the commands make."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fictional_voices.errors import VoicesError

# In a folder of results: the marks of `voices analyse` and `voices attribute`
ANALYSED = ".analysed"
ATTRIBUTED = ".written.json"


def results_for(source: Path) -> Path:
    """The usual folder for what the commands make of a user's file."""
    return Path(f"{source.stem}-voices")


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
