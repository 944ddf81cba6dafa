"""How much the quotes of one speaker have in common, in each direction, apart from their topic."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from fictional_voices.vectors import Vectors

_HALF_WEIGHT_AT = 8  # quotes: a set's mean counts for more up to about this many
_WITHIN_CHAPTER = 0.4  # the weight of a pair from one chapter


def speaker_scatter(quotes: pl.DataFrame, vectors: Vectors) -> Vectors:
    """A weighted sum of x yᵀ over pairs by one speaker, in one work."""
    turns = quotes.with_row_index("row").filter("character").group_by("speaker", "chapter")
    sets = turns.agg("row").sort("speaker", "chapter")
    groups = [vectors[:0], *_across_chapters(sets, vectors), *_within_chapters(sets, vectors)]
    # All pairs of a group's rows, less each row with itself.
    sums, rows = np.stack([group.sum(axis=0) for group in groups]), np.concatenate(groups)
    return np.asarray(sums.T @ sums - rows.T @ rows, np.float32)


def _across_chapters(sets: pl.DataFrame, vectors: Vectors) -> Iterator[Vectors]:
    """For each speaker, a row a chapter. A speaker counts for more only slowly with their part."""
    for _, chapters in sets.group_by("speaker", maintain_order=True):
        counts = chapters["row"].list.len().to_numpy().astype(np.float32)
        if len(counts) > 1 and counts.sum() >= _HALF_WEIGHT_AT:
            sums = np.stack([vectors[rows].sum(axis=0) for rows in chapters["row"].to_list()])
            shares = counts / (counts + _HALF_WEIGHT_AT)
            pairs = shares.sum() ** 2 - (shares**2).sum()
            weight = np.sqrt(counts.sum() ** 0.25 / (pairs + 10))
            yield sums * weight / (counts[:, None] + _HALF_WEIGHT_AT)


def _within_chapters(sets: pl.DataFrame, vectors: Vectors) -> Iterator[Vectors]:
    """For each speaker in a chapter, a row a quote, less the mean of all who speak there."""
    for _, speakers in sets.group_by("chapter", maintain_order=True):
        said = speakers["row"].to_list()
        topic = vectors[np.concatenate(said)].mean(axis=0)
        for rows in (rows for rows in said if len(rows) >= 4 and len(said) > 1):
            yield (vectors[rows] - topic) * (_WITHIN_CHAPTER**0.5 / (len(rows) + _HALF_WEIGHT_AT))
