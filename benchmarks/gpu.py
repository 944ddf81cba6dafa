"""Encoding all of PDNC on a CUDA GPU, a work at a time: `python -m benchmarks.gpu MODEL...`."""

import sys
from functools import partial

import numpy as np
import polars as pl
import torch

from benchmarks import peers
from benchmarks.race import EXACT, OURS, race
from fictional_voices.encoders.transformer.sentence import SentenceModel
from fictional_voices.fiction.quote_table import texts_by_work
from fictional_voices.pipeline import paths


def each_work(encode: peers.Encode, works: list[list[str]]) -> np.ndarray:
    return np.concatenate([encode(texts) for texts in works])


def main(*models: str) -> None:
    works = list(texts_by_work(pl.read_parquet(paths.QUOTES)).values())
    print(torch.cuda.get_device_name(), torch.__version__)
    for model in models:
        library = partial(peers.sentence_transformers, model, device="cuda")
        ways = {
            EXACT: library(),
            "sentence-transformers, float16, batches of 256": library(torch.float16, batch=256),
            "sentence-transformers, float16, batches of 1,024": library(torch.float16, batch=1024),
            OURS: SentenceModel(model=model).build().encode,
        }
        tokens = peers.count_tokens(model, [text for texts in works for text in texts])
        race(model, {name: partial(each_work, way, works) for name, way in ways.items()}, tokens, 3)


if __name__ == "__main__":
    main(*sys.argv[1:])
