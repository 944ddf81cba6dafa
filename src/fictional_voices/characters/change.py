"""Whether a voice changes in the course of a work, by more than the order of chapters explains."""

from dataclasses import dataclass

import numpy as np

from fictional_voices.characters.speech import Speech
from fictional_voices.vectors import Rows, Values, Vectors, unit

FEWEST_STRETCHES = 8  # with fewer, even a clean break comes up by chance once in 20 orders
_MOST_STRETCHES, _ORDERS = 40, 999


@dataclass(frozen=True)
class Change:
    p: float
    row: int  # their first line after the likeliest break


def voice_change(speech: Speech, name: str, random: np.random.Generator) -> Change | None:
    """None if they speak in too few chapters.

    It must show both in their own lines, and in how those differ from the others' in the same
    chapters: a turn of the plot changes everyone's words.
    """
    rows = speech.people[name]
    chapters = np.unique(speech.chapter_of[rows])
    stretches = np.array_split(chapters, min(len(chapters), _MOST_STRETCHES))
    if len(stretches) < FEWEST_STRETCHES:
        return None
    own = [rows[np.isin(speech.chapter_of[rows], stretch)] for stretch in stretches]
    sums, counts = speech.sums(own)
    means = sums / counts[:, None]
    drift, company = _others_drift(speech, name, stretches)
    orders = np.r_[[np.arange(len(own))], random.random((_ORDERS, len(own))).argsort(axis=1)]
    alone = _breaks(_directions(means, counts), orders)
    beside = _breaks(_directions(means - drift, counts * company / (counts + company)), orders)
    tests = [found.max(axis=1) for found in (alone, beside)[: 1 + bool(company.any())]]
    p = max(np.mean(largest >= largest[0] - 1e-9) for largest in tests)
    return Change(float(p), int(own[alone[0].argmax() + 1][0]))


def _others_drift(speech: Speech, name: str, stretches: list[Rows]) -> tuple[Values, Values]:
    """In each stretch: how far the others are from their own usual voices, and their lines."""
    others = [rows for other, rows in speech.people.items() if other != name]
    sums, counts = speech.sums(others)
    rows, who = np.concatenate(others), np.repeat(np.arange(len(others)), list(map(len, others)))
    present = [np.isin(speech.chapter_of[rows], stretch) for stretch in stretches]
    heard, company = speech.sums([rows[here] for here in present])
    shares = [np.bincount(who[here], speech.weights[rows[here]], len(others)) for here in present]
    usual = (np.array(shares) / counts) @ sums
    return (heard - usual) / company.clip(1e-9)[:, None], company


def _directions(means: Values, counts: Values) -> Vectors:
    """How each stretch leans, and not how far: a thin one strays further by chance alone."""
    leanings = unit(means - np.average(means, 0, np.sqrt(counts) + 1e-9)) * (counts > 0)[:, None]
    return np.asarray(leanings - leanings.mean(axis=0))


def _breaks(directions: Vectors, orders: Rows) -> Values:
    """[orders, places]: how far apart the stretches are on the two sides of each place."""
    products = directions.astype(float) @ directions.T
    before = products[orders[:, :, None], orders[:, None]].cumsum(axis=1).cumsum(axis=2)
    early = np.arange(1, len(products))
    # The directions add up to nothing, so the sum before a place also gives the one after it.
    return np.asarray(before.diagonal(0, 1, 2)[:, :-1] / (early * early[::-1]))
