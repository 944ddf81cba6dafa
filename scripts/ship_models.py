"""Train the two models that ship in the package, on all of PDNC. Run after `dvc repro`."""

from pathlib import Path

import polars as pl

from fictional_voices.attribution.benchmark.fold_models import train_on_everything
from fictional_voices.attribution.speakers.model import SHIPPED_SPEAKERS
from fictional_voices.encoders.voice.encoder import Voice
from fictional_voices.encoders.voice.training.folds import read_folds, train
from fictional_voices.encoders.voice.weights import SHIPPED_VOICE
from fictional_voices.pipeline import paths
from fictional_voices.pipeline.params import load_params

if __name__ == "__main__":
    params = load_params()
    voice = params.encoders["voice"]
    assert isinstance(voice, Voice)
    train(pl.read_parquet(paths.QUOTES), voice, read_folds(), ship=True).write(SHIPPED_VOICE)
    corpus = Path(params.corpus.path)
    train_on_everything(corpus, params.attribution, networks=2).write(SHIPPED_SPEAKERS)
