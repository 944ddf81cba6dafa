"""Ask git."""

import subprocess
from pathlib import Path

from fictional_voices.errors import VoicesError


def git(*arguments: str, folder: Path | None = None) -> str | None:
    """What it printed, or None if it failed."""
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=folder, capture_output=True, encoding="utf-8", check=False
        )
    except FileNotFoundError:
        raise VoicesError("a study needs git, which is not installed") from None
    return done.stdout.strip() if done.returncode == 0 else None
