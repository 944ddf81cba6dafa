"""What a new study starts from. The commands and the Python API have the same defaults."""

from functools import cache
from pathlib import Path

from fictional_voices.encoders.custom.scope import in_users_code
from fictional_voices.pipeline.params import Params, load_params
from fictional_voices.pipeline.pin import PIN, is_checkout

TEMPLATE = Path(__file__).with_name("template")
DEMO_STORY = Path(__file__).parents[1] / "demo" / "the_ferry.csv"  # model-written


@cache
def default_params() -> Params:
    return load_params(TEMPLATE / "params.yaml")


def in_study() -> bool:
    """Not for an encoder's own code, whose vectors would then depend on all the parameters."""
    return not in_users_code() and (PIN.exists() or is_checkout())


def params_here() -> Params:
    """So that Python, run in a study's folder, gives the study's figures."""
    return load_params() if in_study() else default_params()
