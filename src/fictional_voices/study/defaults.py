"""The files that every study starts from: the project's own."""

from functools import cache
from pathlib import Path

from fictional_voices.core.config import Params
from fictional_voices.core.params import load_params

PACKAGE = Path(__file__).parents[1]
DEMO_STORY = Path(__file__).with_name("demo") / "the_ferry.csv"
SHARED = (
    "dvc.yaml",
    "accepted.yaml",
    "stages",
    "custom/README.md",
    "data/pdnc.sha256",
    ".dvcignore",
    ".gitattributes",
    ".dvc/config",
)


def template_root() -> Path:
    """A wheel carries a copy of these files; an editable install has the checkout's."""
    packaged = Path(__file__).with_name("template")
    return packaged if packaged.is_dir() else PACKAGE.parents[1]


@cache
def default_params() -> Params:
    return load_params(template_root() / "params.yaml")
