"""`voices init`."""

from pathlib import Path
from typing import Annotated

import typer


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    corpus: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Your own files. Default: PDNC.")
    ] = None,
    demo: Annotated[
        bool, typer.Option("--demo", help="A small bundled story; downloads nothing.")
    ] = False,
) -> None:
    """Make a DVC study. Nothing is ever overwritten."""
    from fictional_voices.study.create import create_study
    from fictional_voices.study.defaults import DEMO_STORY

    where = create_study(folder, corpus or (DEMO_STORY if demo else None), offline=demo)
    print(f"Made a study in {folder}; its corpus is {folder / where}.")
    print(f"Next: cd {folder} && dvc repro")
