"""How well a sample of a character's speech picks out their other lines.

Every sample is of one size, and every rival counts the same, so talking a lot earns nothing.
"""

import numpy as np
from scipy.special import stdtrit

from fictional_voices.characters.halves import FEWEST_CHAPTERS, SAMPLE_QUOTES, Halves
from fictional_voices.vectors import Rows, Vectors

Estimate = tuple[float, float, float]  # with its 95% interval


def distinctiveness(
    who: int,
    speakers: list[Rows],
    vectors: Vectors,
    chapter_of: Rows,
    halves: Halves,
    random: np.random.Generator,
) -> Estimate | None:
    """The AUC of their held-out lines against the others'; None with too little speech."""
    own, others = speakers[who], np.delete(np.arange(len(speakers)), who)
    rivals = np.concatenate([speakers[other] for other in others])
    rival_of = np.repeat(others, [len(speakers[other]) for other in others])
    untested = halves.counts[::-1]
    usable = np.flatnonzero(
        (halves.counts[:, who] >= SAMPLE_QUOTES)
        & halves.counts[:, others].any(axis=1)
        & untested[:, others].any(axis=1)
    )
    if not len(usable) or len(np.unique(chapter_of[own])) < FEWEST_CHAPTERS:
        return None
    samples = [random.choice(own[halves.sampled[h, own]], SAMPLE_QUOTES, False) for h in usable]
    scores = (vectors[np.array(samples)].mean(axis=1) - halves.centre[usable]) @ vectors.T

    beaten, tested = np.zeros(len(own)), np.zeros(len(own))
    shares = 1 / untested.clip(SAMPLE_QUOTES)
    for half, row in zip(usable, scores, strict=True):
        mine, theirs = ~halves.sampled[half, own], ~halves.sampled[half, rivals]
        against = row[rivals[theirs]]
        order = against.argsort()
        ranked, weights = against[order], shares[half][rival_of[theirs][order]]
        below = np.concatenate([[0], weights.cumsum()]) / weights.sum()
        ends = (ranked.searchsorted(row[own[mine]], side) for side in ("left", "right"))
        beaten[mine] += sum(below[end] for end in ends) / 2
        tested[mine] += 1
    seen = tested > 0
    return _with_interval(beaten[seen] / tested[seen], chapter_of[own[seen]])


def _with_interval(shares: np.ndarray, chapter_of: Rows) -> Estimate | None:
    chapters, chapter = np.unique(chapter_of, return_inverse=True)
    if len(chapters) < 2:
        return None
    mean, n = shares.mean(), len(chapters)
    # Lines of one chapter vary together, so the error is a jackknife over chapters.
    without = (shares.sum() - np.bincount(chapter, shares)) / (len(shares) - np.bincount(chapter))
    error = np.sqrt((n - 1) * without.var())
    # Each line also helps to make the samples, which doubles its pull on the mean.
    margin = 2 * error * stdtrit(n - 1, 0.975)
    return float(mean), float(max(mean - margin, 0)), float(min(mean + margin, 1))
