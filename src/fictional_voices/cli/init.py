"""`voices init`."""

from pathlib import Path
from typing import Annotated

import typer

from fictional_voices.cli.options import ChapterColumns, Column


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    corpus: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Your own files. Default: PDNC.")
    ] = None,
    demo: Annotated[
        bool, typer.Option("--demo", help="A small bundled story; downloads nothing.")
    ] = False,
    speaker: Column = None,
    text: Column = None,
    work: Column = None,
    chapter: ChapterColumns = None,
) -> None:
    """Make a DVC study. Nothing is ever overwritten."""
    from fictional_voices.pipeline.defaults import DEMO_STORY
    from fictional_voices.pipeline.init import create_study
    from fictional_voices.reading.columns import Columns

    columns = Columns.given(speaker, text, chapter, work)
    told = create_study(folder, corpus or (DEMO_STORY if demo else None), demo, columns)
    print(*told, f"Next: cd {folder} && dvc repro", sep="\n")
