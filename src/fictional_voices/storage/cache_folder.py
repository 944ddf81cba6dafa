"""Where vectors and downloads are kept between runs. All of it is safe to delete."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    return Path(os.environ.get("VOICES_CACHE") or platformdirs.user_cache_dir("fictional-voices"))
