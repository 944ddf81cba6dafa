"""Encoders that count character n-grams or words, and need no download."""

from typing import Any

import numpy as np

from fictional_voices.errors import VoicesError


def most_frequent(counts: Any, limit: int) -> Any:
    """Those columns of a sparse matrix. Of equally frequent terms, the first in the alphabet.

    scikit-learn's `max_features` breaks such ties by a sort that differs between processors.
    """
    order = np.argsort(-np.asarray(counts.sum(axis=0)).ravel(), kind="stable")
    return counts[:, np.sort(order[:limit])]


def require_enough(texts: list[str], name: str) -> None:
    """These vectors are relative to the work's mean, which one or two quotes do not give."""
    if len({text for text in texts if any(map(str.isalpha, text))}) < 3:
        raise VoicesError(
            f"{name} measures each quote against the rest of its work: pass all of the "
            "work's quotes at once (three different ones or more)"
        )
