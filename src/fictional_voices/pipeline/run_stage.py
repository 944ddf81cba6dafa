"""Run one stage, and only on the code that DVC will record for it."""

import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from fictional_voices.errors import VoicesError
from fictional_voices.pipeline.pin import study_package
from fictional_voices.pipeline.stage_code import (
    PER_ENCODER,
    WITH_INPUTS,
    fingerprint,
    fingerprint_file,
)
from fictional_voices.provenance.imports import PACKAGE
from fictional_voices.storage.files import write_bytes


def run_stage(stage: str, arguments: list[str]) -> None:
    package = study_package()
    if package != PACKAGE:  # a worktree, or an experiment's copy of the checkout
        path = os.pathsep.join(filter(None, [str(package.parent), os.environ.get("PYTHONPATH")]))
        command = [sys.executable, "-P", "-m", PACKAGE.name, "stage", stage, *arguments]
        sys.exit(subprocess.call(command, env=os.environ | {"PYTHONPATH": path}))
    if not (PACKAGE / "stages" / f"{stage}.py").is_file():
        raise VoicesError(f"there is no stage '{stage}'")
    # `dvc repro --single-item` skips `fingerprint`. DVC records a stage's dependencies after it
    # has run, so this keeps new figures from being filed under old code.
    current = _fingerprints(stage, arguments)
    for file, content in current.items():
        if not file.exists() or file.read_bytes() != content:
            write_bytes(file, content)
    try:
        import_module(f"{PACKAGE.name}.stages.{stage}").main(*arguments)
    except Exception:
        # The user may now add a file where DVC does not look; without this, it looks again.
        for file in current if stage in WITH_INPUTS else ():
            file.unlink(missing_ok=True)
        raise


def _fingerprints(stage: str, arguments: list[str]) -> dict[Path, bytes]:
    if stage not in WITH_INPUTS:
        return {} if stage == "fingerprint" else {fingerprint_file(stage): fingerprint(stage)}
    # Slow to import, so only for the stages that need them.
    from fictional_voices.pipeline.fingerprints import Fingerprints
    from fictional_voices.pipeline.params import load_params

    fingerprints = Fingerprints(load_params())
    return fingerprints.of_encoder(*arguments) if stage in PER_ENCODER else fingerprints.of_corpus()
