"""Train the two models that ship in the package, on all of PDNC. Run after `dvc repro`."""

from pathlib import Path

import polars as pl

from fictional_voices.attribution.model import predict
from fictional_voices.attribution.study import train_on_everything
from fictional_voices.core import paths
from fictional_voices.core.config import Voice
from fictional_voices.core.params import load_params
from fictional_voices.encoders.voice import weights
from fictional_voices.training.folds import read_folds, train

if __name__ == "__main__":
    params = load_params()
    voice = params.encoders["voice"]
    assert isinstance(voice, Voice)
    train(pl.read_parquet(paths.QUOTES), voice, read_folds(), ship=True).write(weights.SHIPPED)
    corpus = Path(params.corpus.path)
    train_on_everything(corpus, params.attribution, networks=2).write(predict.SHIPPED)
