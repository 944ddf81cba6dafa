"""`voices stage`, which is what `dvc.yaml` runs."""

from typing import Annotated

import typer


def stage(name: str, arguments: Annotated[list[str] | None, typer.Argument()] = None) -> None:
    """Run one stage of a study. Use `dvc repro`, which knows their order."""
    from fictional_voices.pipeline.run_stage import run_stage

    run_stage(name, arguments or [])
