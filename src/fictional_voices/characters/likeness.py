"""Who sounds like whom, as a matrix and as a map."""

import numpy as np

from fictional_voices.characters.halves import SAMPLE_QUOTES, Halves
from fictional_voices.vectors import Values, Vectors


def likeness(halves: Halves, shown: list[int], vectors: Vectors) -> Values:
    """About the cosine to expect between two characters' samples from different chapters.

    The product of their voices in opposite halves does not grow with how much they speak;
    it is scaled by the squared length of a usual sample.
    """
    weights = halves.counts[:, shown].clip(max=SAMPLE_QUOTES)
    voices = halves.voices[:, shown] * weights[..., None]
    products = (voices @ voices[::-1].swapaxes(1, 2)).sum(axis=0)
    matrix = products / (weights.T @ weights[::-1]).clip(1)
    length = max(matrix.diagonal().mean(), 0) + vectors.var(axis=0).sum() / SAMPLE_QUOTES
    return np.asarray(matrix / max(length, 1e-12), np.float64)


def map_positions(matrix: Values) -> Values:
    """Classical scaling to two dimensions."""
    centring = np.eye(len(matrix)) - 1 / len(matrix)
    values, axes = np.linalg.eigh(centring @ matrix @ centring)
    positions = axes[:, :-3:-1] * np.sqrt(np.maximum(values[:-3:-1], 0))
    # An axis has no direction of its own: put the first character at the upper left.
    return np.asarray(positions * np.where(positions[0] > 0, -1, 1))
