"""A stage's fingerprint: the code that it runs, and the files that its parameters name."""

import json
from collections.abc import Sequence
from pathlib import Path

from fictional_voices.pipeline import paths
from fictional_voices.provenance.imports import PACKAGE, code_digest

PER_ENCODER = ("inspect", "encode")  # these also run the code of their encoder's family
WITH_INPUTS = ("normalise", *PER_ENCODER)


def fingerprint(
    stage: str, family: Sequence[str] = (), inputs: Sequence[str] = (), package: Path = PACKAGE
) -> bytes:
    code = code_digest(f"{package.name}.stages.{stage}", *family, package=package)
    return json.dumps({"code": code, "inputs": inputs}).encode()


def fingerprint_file(stage: str, encoder: str | None = None) -> Path:
    return paths.FINGERPRINTS / (f"{stage}@{encoder}" if encoder else stage)
