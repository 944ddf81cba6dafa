"""How well a sample of a character's speech picks out their other lines."""

import numpy as np
from scipy.special import stdtrit

from fictional_voices.characters.samples import Samples
from fictional_voices.core.vectors import Rows, Vectors


def distinctiveness(
    samples: Samples, vectors: Vectors, own: Rows, others: Rows, chapter_of: Rows
) -> tuple[float, float, float] | None:
    """The AUC of their held-out lines against other characters', and its 95% interval."""
    scores = samples.voices @ vectors.T
    beaten, tested = np.zeros(len(own)), np.zeros(len(own))
    for row, used in zip(scores, samples.chapters, strict=True):
        rivals = np.sort(row[others[~used[chapter_of[others]]]])
        held_out = ~used[chapter_of[own]]
        if len(rivals):
            mine = row[own[held_out]]
            below = rivals.searchsorted(mine, "left") + rivals.searchsorted(mine, "right")
            beaten[held_out] += below / (2 * len(rivals))
            tested[held_out] += 1
    shares = beaten[tested > 0] / tested[tested > 0]
    chapters, chapter = np.unique(chapter_of[own[tested > 0]], return_inverse=True)
    if len(chapters) < 2:
        return None
    mean, n = shares.mean(), len(chapters)
    # Lines of one chapter vary together, so the error is a jackknife over chapters.
    without = (shares.sum() - np.bincount(chapter, shares)) / (len(shares) - np.bincount(chapter))
    error = np.sqrt((n - 1) * without.var())
    # Each line also helps to make the samples, which doubles its pull on the mean.
    margin = 2 * error * stdtrit(n - 1, 0.975)
    return float(mean), float(max(mean - margin, 0)), float(min(mean + margin, 1))
