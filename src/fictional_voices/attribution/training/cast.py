"""Teach the classifier that joins labels, from books in which it is known whose each is."""

from collections.abc import Iterator, Sequence

import numpy as np

from fictional_voices.attribution.arrays import Flags, PersonIds
from fictional_voices.attribution.cast.groups import Groups
from fictional_voices.attribution.cast.kinship import gather_evidence
from fictional_voices.attribution.cast.labels import find_labels
from fictional_voices.attribution.learned.classifier import Classifier
from fictional_voices.attribution.learned.table import Table
from fictional_voices.attribution.training.fitting import fit_yes_or_no
from fictional_voices.attribution.training.identities import UNKNOWN, Identities

_ALL_KEPT_AT = 40  # uses
_ORDERS = 3  # in which each book's labels are joined


def train_merging(books: Sequence[Identities]) -> Classifier:
    random = np.random.default_rng(0)
    pairs = [pair for book in books for pair in _pairs(book, random)]
    table, same = Table.join([t for t, _, _ in pairs]), np.concatenate([s for _, s, _ in pairs])
    weights = np.concatenate([w for _, _, w in pairs])
    return fit_yes_or_no(table, same, 96, epochs=6, dropout=0.1, weights=weights / weights.mean())


def _pairs(
    book: Identities, random: np.random.Generator
) -> Iterator[tuple[Table, Flags, np.ndarray]]:
    """Pairs of groups, at each step of joining the labels rightly."""
    labels, label_of = find_labels(book.dialogue)
    if not labels:
        return
    truth: PersonIds = np.array(list(map(book.whose, labels)))
    evidence = gather_evidence(book.dialogue, labels, label_of)
    for _ in range(_ORDERS):
        groups = Groups(evidence)
        for label in random.permutation(len(labels)).tolist():
            if label not in groups.members:
                continue
            others = groups.others(label)
            # A name that the gold cast lacks is nobody's, unless it is spelt like one of theirs.
            unrelated = evidence.likeness["unrelated names"][label, others] > 0
            has_kin = evidence.likeness["share among kin"][label] > 0
            unrelated &= ~np.isin(truth[others], truth[has_kin & (truth >= 0)])
            others = others[unrelated | ((truth[others] != UNKNOWN) & (truth[label] != UNKNOWN))]
            same = (truth[others] == truth[label]) & (truth[label] >= 0)
            # A much-used label matters more. Of the many pairs that matter little, few are kept.
            stake = np.minimum(groups.uses[others], groups.uses[label])
            share = np.where(same | has_kin[others], 1, (stake / _ALL_KEPT_AT).clip(max=1))
            kept, weights = random.random(len(others)) < share, stake**0.45 / share
            yield groups.features(label, others[kept]), same[kept], weights[kept]
            if same.any():
                # What is alike in spelling is joined first, as it will be in use.
                alike = sum(
                    evidence.likeness[name][groups.members[label]].max(axis=0)[others]
                    for name in ("same name", "share among kin")
                )
                odds = same * (alike + 0.05)
                groups.merge(int(random.choice(others, p=odds / odds.sum())), label)
