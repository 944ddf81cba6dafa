"""`voices upgrade`."""

from pathlib import Path
from typing import Annotated

import typer


def upgrade(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The study.")] = Path(),
) -> None:
    """Move a study to the installed version. No edit of yours is discarded."""
    from fictional_voices.pipeline.upgrade import upgrade_study

    print(*upgrade_study(folder), sep="\n")
