"""Pair one system's quotes and characters with the gold ones."""

import numpy as np
from scipy.optimize import linear_sum_assignment

from fictional_voices.attribution.arrays import PersonIds, QuoteIds
from fictional_voices.fiction.book import Quote


def overlapping(gold: list[Quote], found: list[Quote]) -> QuoteIds:
    """For each gold quote, the found quote that covers most of it, or -1."""
    owner = np.full(max(quote[-1][1] for quote in gold + found), -1)
    for index, quote in enumerate(found):
        for start, end in quote:
            owner[start:end] = index
    covers = (np.concatenate([owner[start:end] for start, end in quote] + [[-1]]) for quote in gold)
    counted = (np.unique(cover[cover >= 0], return_counts=True) for cover in covers)
    return np.array([quotes[counts.argmax()] if len(quotes) else -1 for quotes, counts in counted])


def pair_off(predicted: PersonIds, truth: PersonIds, people: int) -> PersonIds:
    """Proposed characters as gold ones, one to one, so that splits and merges both cost."""
    shared = np.zeros((people + 1, truth.max() + 1))
    np.add.at(shared, (predicted, truth), 1)
    ours, theirs = linear_sum_assignment(shared[:people], maximize=True)
    gold_of = np.full(people + 1, -1)
    gold_of[ours] = theirs
    return np.asarray(gold_of[predicted])
