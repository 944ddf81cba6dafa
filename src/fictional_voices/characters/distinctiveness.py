"""How well a sample of a character's speech picks out their other lines.

Every sample is of one size, and every rival counts the same, so talking a lot earns nothing.
"""

from collections.abc import Iterator

import numpy as np
from scipy.special import stdtrit

from fictional_voices.characters.halves import SAMPLE_QUOTES, split
from fictional_voices.characters.speech import FEWEST_WORDS, Speech
from fictional_voices.vectors import Rows, Values, Vectors

Estimate = tuple[float, float, float]  # with its 95% interval
_PANELS = 500_000  # lines in all, so that time grows with the speakers and not with their pairs


def distinctiveness(speech: Speech, random: np.random.Generator) -> Iterator[Estimate | None]:
    """For each talker, the AUC of their held-out lines against the others'."""
    speakers = list(speech.talkers.values())
    halves, (panel, whose) = split(speech, speakers, random), _panel(speech, speakers)
    rivals, usual = speech.vectors[panel], halves.centre @ speech.vectors.T
    usual_of_rivals, untried = usual[:, panel], ~halves.sampled[:, panel]
    for who, own in enumerate(speakers):
        samples = _samples(speech, own, halves.sampled[:, own], random)
        against = untried & (whose != who)
        tested = ~halves.sampled[:, own] & (samples.any(axis=1) & against.any(axis=1))[:, None]
        lines = speech.vectors[own]
        mine = np.linalg.multi_dot([samples, lines, lines.T]) - usual[:, own]
        theirs = np.linalg.multi_dot([samples, lines, rivals.T]) - usual_of_rivals
        seen = tested.any(axis=0)
        shares = (_beaten(mine, theirs, against) * tested)[:, seen].sum(axis=0)
        yield _estimate(shares / tested[:, seen].sum(axis=0), speech, own[seen])


def _panel(speech: Speech, speakers: list[Rows]) -> tuple[Rows, Rows]:
    """Lines to test against, and their speakers: as many of each, unless they have very few."""
    weights = [speech.weights[rows] for rows in speakers]
    ends = np.concatenate([w * min(1, 2 * SAMPLE_QUOTES / w.sum()) for w in weights]).cumsum()
    size = int(np.clip(_PANELS // len(speakers), 500, 4000))
    drawn = ends.searchsorted((np.arange(size) + 0.5) / size * ends[-1])
    whose = np.repeat(np.arange(len(speakers)), list(map(len, speakers)))
    return np.concatenate(speakers)[drawn], whose[drawn]


def _samples(speech: Speech, own: Rows, there: np.ndarray, random: np.random.Generator) -> Vectors:
    """[halves, lines]: each line's share in a voice. Fewer lines will do, if they are long."""
    turns = np.where(there, random.exponential(size=there.shape) / speech.weights[own], np.inf)
    last = min(SAMPLE_QUOTES, len(own)) - 1
    drawn = there & (turns <= np.partition(turns, last, axis=1)[:, last, None])
    counts = drawn.sum(axis=1)
    is_enough = (counts == SAMPLE_QUOTES) | (drawn @ speech.words[own] >= FEWEST_WORDS / 2)
    return np.asarray(drawn * (is_enough / counts.clip(1))[:, None], np.float32)


def _beaten(mine: Vectors, theirs: Vectors, against: np.ndarray) -> Values:
    """[halves, lines]: the share of the rivals' lines that each outscores; a tie is half."""
    ours, others = ((1e5 * scores).round().astype(np.int32) for scores in (mine, theirs))
    # Each half has a range of its own, so that one search does for all.
    offsets = np.arange(len(mine), dtype=np.int32)[:, None] * 1_000_000
    ranked = (np.sort(np.where(against, others, 499_999), axis=1) + offsets).ravel()
    below = sum(ranked.searchsorted(ours + offsets, side) for side in ("left", "right")) / 2
    below -= np.arange(len(mine))[:, None] * theirs.shape[1]
    return np.asarray(below / against.sum(axis=1, keepdims=True).clip(1))


def _estimate(shares: Values, speech: Speech, rows: Rows) -> Estimate | None:
    chapters, chapter = np.unique(speech.chapter_of[rows], return_inverse=True)
    if (n := len(chapters)) < 2:
        return None
    weights = speech.weights[rows]
    sums, sizes = np.bincount(chapter, shares * weights), np.bincount(chapter, weights)
    # Lines of one chapter vary together, so the error is a jackknife over chapters.
    error = np.sqrt((n - 1) * ((sums.sum() - sums) / (sizes.sum() - sizes)).var())
    # Each line also helps to make the samples, which doubles its pull on the mean.
    margin = 2 * error * stdtrit(n - 1, 0.975)
    mean = sums.sum() / sizes.sum()
    return float(mean), float(max(mean - margin, 0)), float(min(mean + margin, 1))
