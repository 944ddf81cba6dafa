"""Who sounds like whom, as a matrix and as a map."""

import numpy as np

from fictional_voices.characters.halves import SAMPLE_QUOTES
from fictional_voices.characters.speech import Speech
from fictional_voices.vectors import Rows, Values


def likeness(speech: Speech, speakers: list[Rows]) -> Values:
    """About the cosine to expect between two characters' samples from different chapters.

    The mean product of their lines, less the average speaker, does not grow with how much they
    speak. It is scaled by the squared length of a usual sample.
    """
    products = np.zeros((len(speakers),) * 2)
    pairs, (totals, sizes) = products.copy(), speech.sums(speakers)
    for chapter in range(speech.chapters):
        here = [rows[speech.chapter_of[rows] == chapter] for rows in speakers]
        present = [who for who, rows in enumerate(here) if len(rows)]
        sums, counts = speech.sums([here[who] for who in present])
        products[np.ix_(present, present)] -= sums @ sums.T
        pairs[np.ix_(present, present)] -= np.outer(counts, counts)
    products, pairs = products + totals @ totals.T, pairs + np.outer(sizes, sizes)
    matrix = products / pairs.clip(1e-9)
    shares = sizes.clip(max=2 * SAMPLE_QUOTES)
    centring = np.eye(len(matrix)) - shares / shares.sum()
    matrix = centring @ matrix @ centring.T
    length = max(matrix.diagonal().mean(), 0) + speech.vectors.var(axis=0).sum() / SAMPLE_QUOTES
    return np.asarray(matrix / max(length, 1e-12), np.float64)


def map_positions(matrix: Values) -> Values:
    """Classical scaling to two dimensions."""
    centring = np.eye(len(matrix)) - 1 / len(matrix)
    values, axes = np.linalg.eigh(centring @ matrix @ centring)
    positions = axes[:, :-3:-1] * np.sqrt(np.maximum(values[:-3:-1], 0))
    # An axis has no direction of its own: put the first character at the upper left.
    return np.asarray(positions * np.where(positions[0] > 0, -1, 1))
