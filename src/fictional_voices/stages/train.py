"""Train `voice`, one model a fold."""

import polars as pl

from fictional_voices.encoders.voice.encoder import Voice
from fictional_voices.encoders.voice.training.folds import read_folds, train
from fictional_voices.pipeline import paths
from fictional_voices.settings import read_params


def main(name: str) -> None:
    settings = read_params(f"encoders.{name}", Voice)
    weights = train(pl.read_parquet(paths.QUOTES), settings, read_folds())
    weights.write(paths.ENCODERS / name / "folds.safetensors")
