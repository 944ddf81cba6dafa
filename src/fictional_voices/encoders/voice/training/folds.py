"""Train `voice` on PDNC in five folds, grouped by author."""

from collections.abc import Iterable
from functools import reduce
from operator import add
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from fictional_voices.encoders.corpus_encoding import encode_works
from fictional_voices.encoders.voice.backbone import backbone, tidy
from fictional_voices.encoders.voice.encoder import Voice
from fictional_voices.encoders.voice.training.discriminant import (
    Moments,
    moments,
    stretching,
    whitening,
)
from fictional_voices.encoders.voice.weights import ALL, Weights, marks
from fictional_voices.errors import VoicesError
from fictional_voices.fiction.quote_table import works

Tensors = dict[str, NDArray[np.generic]]


def read_folds() -> dict[str, str]:
    table = pl.read_csv(Path(__file__).with_name("folds.csv").read_bytes(), infer_schema=False)
    return dict(table["work", "fold"].rows())


def train(
    quotes: pl.DataFrame, settings: Voice, fold_of: dict[str, str], ship: bool = False
) -> Weights:
    """A model for each fold from the other folds alone.

    With `ship`, also one from all of them, for other people's books. The fold models then
    share its whitening, which reads no label, so that all six fit in the package.
    """
    parts = works(quotes)
    if set(parts) != set(fold_of):
        raise VoicesError("voice is trained on PDNC alone: for another corpus, empty run.train")
    texts = {work: tidy(part["text"].to_list()) for work, part in parts.items()}
    sums: dict[str, Moments] = {}
    for work, shard in encode_works(backbone(settings), texts, "voice"):
        found, fold = moments(parts[work], texts[work], shard.vectors), fold_of[work]
        sums[fold] = sums[fold] + found if fold in sums else found

    tensors = fit(sums.values(), ALL) if ship else {}
    for fold in sums:
        tensors |= fit(
            (m for other, m in sums.items() if other != fold), fold, tensors.get(f"whiten.{ALL}")
        )
        held_out = [marks(texts[work]) for work in parts if fold_of[work] == fold]
        tensors[f"held_out.{fold}"] = np.concatenate(held_out)
    return Weights(tensors)


def fit(parts: Iterable[Moments], model: str, shared: NDArray[np.generic] | None = None) -> Tensors:
    learned = reduce(add, parts)
    whiten = whitening(learned) if shared is None else shared.astype(np.float32)
    found = {"usual": learned.states / learned.quotes, "stretch": stretching(learned, whiten)}
    found |= {"whiten": whiten} if shared is None else {}
    return {f"{part}.{model}": np.ascontiguousarray(t, np.float16) for part, t in found.items()}
