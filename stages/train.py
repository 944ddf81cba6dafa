"""Train `voice`, one model a fold."""

import polars as pl

from fictional_voices.core import paths
from fictional_voices.core.config import Voice
from fictional_voices.core.errors import run_stage
from fictional_voices.core.params import load_params
from fictional_voices.training.folds import read_folds, train


def main(name: str) -> None:
    settings = load_params().encoders[name]
    assert isinstance(settings, Voice)
    weights = train(pl.read_parquet(paths.QUOTES), settings, read_folds())
    weights.write(paths.ENCODERS / name / "folds.safetensors")


if __name__ == "__main__":
    run_stage(main)
