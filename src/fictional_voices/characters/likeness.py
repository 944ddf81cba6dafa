"""Who sounds like whom, as a matrix and as a map."""

from itertools import combinations_with_replacement

import numpy as np

from fictional_voices.characters.samples import Samples
from fictional_voices.core.vectors import Values


def likeness(samples: list[Samples]) -> Values:
    """The mean cosine between two characters' samples that share no chapter."""
    matrix = np.zeros((len(samples), len(samples)))
    for (i, a), (j, b) in combinations_with_replacement(enumerate(samples), 2):
        shared = a.chapters.astype(np.float32) @ b.chapters.T.astype(np.float32)
        cosines = a.voices @ b.voices.T
        matrix[i, j] = matrix[j, i] = cosines[shared == shared.min()].mean()
    return matrix


def map_positions(matrix: Values) -> Values:
    """Classical scaling to two dimensions."""
    centring = np.eye(len(matrix)) - 1 / len(matrix)
    values, axes = np.linalg.eigh(centring @ matrix @ centring)
    positions = axes[:, :-3:-1] * np.sqrt(np.maximum(values[:-3:-1], 0))
    # An axis has no direction of its own: put the first character at the upper left.
    return np.asarray(positions * np.where(positions[0] > 0, -1, 1))
