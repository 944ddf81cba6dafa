"""`voices.lock`: the one version of the package that a study's figures may come from."""

import json
from pathlib import Path

from pydantic import BaseModel

from fictional_voices.errors import VoicesError
from fictional_voices.provenance.imports import PACKAGE
from fictional_voices.provenance.release import DISTRIBUTION, release

PIN = Path("voices.lock")
STUDY_FORMAT = 2  # format 1 has no such file, and holds a copy of the code
OWN_CODE = Path("src") / PACKAGE.name  # in the project's checkout, or a study of format 1


class Pin(BaseModel):
    format: int
    version: str
    written: dict[str, str]  # each file's digest as it was written, by which an edit is known

    def as_bytes(self) -> bytes:
        return (json.dumps(self.model_dump(), indent=2) + "\n").encode()


def read_pin(folder: Path = Path()) -> Pin | None:
    file = folder / PIN
    if not file.exists():
        return None
    try:
        values = json.loads(file.read_bytes())
        if values["format"] > STUDY_FORMAT:
            raise VoicesError(
                "this study is from a later fictional-voices: pip install -r requirements.txt"
            )
        return Pin.model_validate(values)
    except (ValueError, KeyError, TypeError):
        raise VoicesError(f"{file} is damaged: restore it with `git restore {PIN}`") from None


def is_checkout(folder: Path = Path()) -> bool:
    """The project's own repository, which is a study of the code in it."""
    project = folder / "pyproject.toml"
    named = project.is_file() and f'\nname = "{DISTRIBUTION}"'.encode() in project.read_bytes()
    return named and (folder / OWN_CODE).is_dir()


def study_package() -> Path:
    """The code that the study here is of. Any other version than its own is refused."""
    if is_checkout():
        return OWN_CODE.resolve()
    pin = read_pin()
    if pin is None and not OWN_CODE.is_dir():
        raise VoicesError(f"there is no {PIN} here: run `voices upgrade` at the top of the study")
    if pin and pin.version != release():
        raise VoicesError(
            f"this study's figures are from fictional-voices {pin.version}, but {release()} is "
            "installed. Move the study to it with `voices upgrade`, or install the study's own "
            "with `pip install --force-reinstall --no-deps -r requirements.txt`."
        )
    return PACKAGE
