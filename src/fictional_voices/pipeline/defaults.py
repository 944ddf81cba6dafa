"""What a new study starts from. The commands and the Python API have the same defaults."""

from functools import cache
from pathlib import Path

from fictional_voices.pipeline.params import Params, load_params

TEMPLATE = Path(__file__).with_name("template")
DEMO_STORY = Path(__file__).parents[1] / "demo" / "the_ferry.csv"  # model-written


@cache
def default_params() -> Params:
    return load_params(TEMPLATE / "params.yaml")
