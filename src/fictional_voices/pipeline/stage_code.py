"""The code that a stage runs, and the file in which that is recorded."""

from pathlib import Path

from fictional_voices.pipeline import paths
from fictional_voices.provenance.imports import PACKAGE, code_digest
from fictional_voices.settings import Section

PER_ENCODER = ("inspect", "encode")  # these also run the code of their encoder's family


def stage_code(stage: str, encoder: Section | None = None, package: Path = PACKAGE) -> str:
    family = [type(encoder).__module__] if encoder else []
    return code_digest(f"{package.name}.stages.{stage}", *family, package=package)


def fingerprint_file(stage: str, encoder: str | None = None) -> Path:
    return paths.FINGERPRINTS / (f"{stage}@{encoder}" if encoder else stage)
