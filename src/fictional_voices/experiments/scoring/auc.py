"""AUC and ranks for many queries at once. Ties count half."""

import numpy as np
from numpy.typing import NDArray

from fictional_voices.vectors import Values

Scores = NDArray[np.floating]
RECALL_AT = (1, 3, 8)


def auc(scores: Scores, positive: NDArray[np.bool_]) -> Values:
    """Per row, the chance that a positive outscores a negative."""
    ranked = np.sort(scores, axis=1)
    wins = np.empty(len(scores))
    for i, (row, own) in enumerate(zip(ranked, positive, strict=True)):
        hits = np.sort(scores[i, own])
        # Counted among all scores, the positives also meet each other: half of n² in all.
        met = row.searchsorted(hits, "left").sum() + row.searchsorted(hits, "right").sum()
        wins[i] = (met - len(hits) ** 2) / 2
    positives = positive.sum(axis=1)
    return np.asarray(wins / (positives * (scores.shape[1] - positives)))


def single_auc(scores: Scores, own: NDArray[np.intp]) -> Values:
    """AUC along the last axis, when query q has the one positive `own[q]`."""
    above, tied = _rivals(scores, own)
    return np.asarray(1 - (above + tied / 2) / (scores.shape[-1] - 1))


def retrieval(scores: Scores, own: NDArray[np.intp]) -> dict[str, Values]:
    """Reciprocal rank and recall, as expected when ties are broken at random."""
    above, tied = _rivals(scores, own)
    harmonic = np.concatenate([[0], np.cumsum(1 / np.arange(1, scores.shape[-1] + 1))])
    mrr = (harmonic[above + tied + 1] - harmonic[above]) / (tied + 1)
    recalls = {f"recall_at_{k}": np.clip((k - above) / (tied + 1), 0, 1) for k in RECALL_AT}
    return {"mrr": mrr, **recalls}


def ranks(scores: Scores, own: NDArray[np.intp]) -> Values:
    above, tied = _rivals(scores, own)
    return np.asarray(1 + above + tied / 2)


def _rivals(scores: Scores, own: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    mine = scores[..., np.arange(len(own)), own][..., None]
    return (scores > mine).sum(axis=-1), (scores == mine).sum(axis=-1) - 1
