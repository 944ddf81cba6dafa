"""Learn the directions in which a speaker stays like themselves from chapter to chapter.

All of it is closed-form, from two sums over the training novels, so it needs no seed.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from scipy.linalg import eigh

from fictional_voices.encoders.voice.backbone import deviations, reliability
from fictional_voices.vectors import Vectors

_RIDGE = 0.3  # of the mean variance
_FLOOR = 3  # every direction keeps this many times the mean speaker variance
_DIRECTIONS = 200


@dataclass(frozen=True)
class Moments:
    quotes: int
    states: Vectors  # their sum
    total: Vectors  # the scatter of quotes
    speaker: Vectors  # the scatter shared by one speaker's different chapters

    def __add__(self, other: Self) -> Self:
        return type(self)(
            *(a + b for a, b in zip(vars(self).values(), vars(other).values(), strict=True))
        )


def moments(quotes: pl.DataFrame, texts: list[str], states: Vectors) -> Moments:
    """One work's share of the sums."""
    centred = deviations(states, reliability(texts), states.mean(axis=0), own_mean=True)
    turns = (
        quotes.with_row_index("row").filter("character").group_by("speaker", "chapter").agg("row")
    )
    whole, parts = [np.zeros_like(centred[0])], [np.zeros_like(centred[:1])]
    for _, chapters in turns.sort("speaker", "chapter").group_by("speaker", maintain_order=True):
        counts = chapters["row"].list.len().to_numpy().astype(np.float32)
        if len(counts) < 2 or counts.sum() < 8:
            continue
        # A chapter counts for more up to about eight quotes; a speaker, slowly with their part.
        means = np.stack([centred[rows].sum(axis=0) for rows in chapters["row"].to_list()])
        shares = counts / (counts + 8)
        pairs = shares.sum() ** 2 - (shares**2).sum()
        means *= np.sqrt(counts.sum() ** 0.25 / (pairs + 10)) / (counts[:, None] + 8)
        whole.append(means.sum(axis=0))
        parts.append(means)
    sums, own = np.stack(whole), np.concatenate(parts)
    return Moments(
        len(states), states.sum(axis=0), centred.T @ centred, sums.T @ sums - own.T @ own
    )


def whitening(learned: Moments) -> Vectors:
    variances, axes = eigh(learned.total / learned.quotes, driver="evd")
    scaled = axes / np.sqrt(variances / variances.mean() + _RIDGE)
    return np.asarray(scaled @ axes.T, np.float32)


def stretching(learned: Moments, whiten: Vectors) -> Vectors:
    """S such that adding x S Sᵀ to a whitened x weights it by its speaker variance."""
    variances, axes = eigh(whiten.T @ learned.speaker @ whiten, driver="evd")
    variances = variances.clip(0)
    gains = np.sqrt(1 + variances / max(variances.mean(), 1e-12) / _FLOOR) - 1
    return np.asarray((axes * np.sqrt(gains))[:, -_DIRECTIONS:], np.float32)
