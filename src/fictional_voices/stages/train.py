"""Fit an encoder once a fold. Its vectors go to the cache, and its folds to `encode`."""

import polars as pl

from fictional_voices.encoders.registry import read_encoder
from fictional_voices.experiments.folds import folds_by_work, read_folds
from fictional_voices.pipeline import paths
from fictional_voices.pipeline.encoding import encode_held_out
from fictional_voices.storage.files import write_json


def main(name: str) -> None:
    quotes = pl.read_parquet(paths.QUOTES)
    fold_of = folds_by_work(quotes, read_folds(paths.FOLDS))
    done = encode_held_out(read_encoder(name), quotes, fold_of, name)
    write_json(paths.trained_file(name), {work: fold_of[work] for work, _ in done})
