"""Run one stage, and only on the code that DVC will record for it."""

import json
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from fictional_voices.errors import VoicesError
from fictional_voices.pipeline.pin import study_package
from fictional_voices.pipeline.stage_code import PER_ENCODER, fingerprint_file, stage_code
from fictional_voices.provenance.imports import PACKAGE


def run_stage(stage: str, arguments: list[str]) -> None:
    package = study_package()
    if package != PACKAGE:  # a worktree, or an experiment's copy of the checkout
        path = os.pathsep.join(filter(None, [str(package.parent), os.environ.get("PYTHONPATH")]))
        command = [sys.executable, "-P", "-m", PACKAGE.name, "stage", stage, *arguments]
        sys.exit(subprocess.call(command, env=os.environ | {"PYTHONPATH": path}))
    if not (PACKAGE / "stages" / f"{stage}.py").is_file():
        raise VoicesError(f"there is no stage '{stage}'")
    recorded = None if stage == "fingerprint" else _require_recorded(stage, arguments)
    try:
        import_module(f"{PACKAGE.name}.stages.{stage}").main(*arguments)
    except Exception:
        # The user may now add a file where DVC does not look; without this, it looks again.
        if recorded and stage in PER_ENCODER:
            recorded.unlink(missing_ok=True)
        raise


def _require_recorded(stage: str, arguments: list[str]) -> Path:
    """`dvc repro --single-item` skips `fingerprint`, and would file new figures under old code."""
    encoder, settings = None, None
    if stage in PER_ENCODER:
        from fictional_voices.encoders.registry import read_encoder

        encoder = arguments[0]
        settings = read_encoder(encoder)
    file = fingerprint_file(stage, encoder)
    if not file.exists() or json.loads(file.read_bytes())["code"] != stage_code(stage, settings):
        raise VoicesError(f"{file} is not that of this code: run `dvc repro fingerprint` first")
    return file
