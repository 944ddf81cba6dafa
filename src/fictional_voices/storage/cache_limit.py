"""Keeping the cache within its size, by dropping what was used longest ago."""

import os
import re
from contextlib import suppress
from pathlib import Path

from fictional_voices.errors import VoicesError
from fictional_voices.storage.cache_folder import cache_folder

_DEFAULT_GB = 10
_ENTRY = re.compile(r"[0-9a-f]{64}\.\w+")  # nothing else is touched: the folder may be a user's


def mark_used(entry: Path) -> None:
    """By its time of change, since many systems do not record when a file is read."""
    with suppress(OSError):  # a cache that cannot be written still serves
        os.utime(entry)


def make_room(kept: Path) -> None:
    """After an entry is written. That one stays, even if it alone is over the limit."""
    room, folder, entries = _limit(), cache_folder(), []
    for file in (*folder.glob("*.parquet"), *folder.glob("surveys/*"), *folder.glob("states/*")):
        with suppress(OSError):  # another run has just dropped it
            if _ENTRY.fullmatch(file.name):
                about = file.stat()
                entries.append((file == kept, about.st_mtime_ns, about.st_size, file))
    for is_kept, _, size, file in sorted(entries, reverse=True):
        if (room := room - size) < 0 and not is_kept:
            with suppress(OSError):
                file.unlink()


def _limit() -> float:
    given = os.environ.get("VOICES_CACHE_GB") or str(_DEFAULT_GB)
    if not re.fullmatch(r"\d*\.?\d+", given):
        raise VoicesError(f"VOICES_CACHE_GB is '{given}': give a number of gigabytes, such as 2.5")
    return 1e9 * float(given)
