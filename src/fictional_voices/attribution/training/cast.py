"""Teach the classifier that joins labels, from the gold casts' aliases and speakers."""

from collections.abc import Iterator, Sequence

import numpy as np

from fictional_voices.attribution.arrays import Flags, PersonIds
from fictional_voices.attribution.cast.kinship import gather_evidence
from fictional_voices.attribution.cast.labels import Label, find_labels
from fictional_voices.attribution.cast.merging import Groups
from fictional_voices.attribution.learned.classifier import Classifier
from fictional_voices.attribution.learned.table import Table
from fictional_voices.attribution.mentions.mention import HE, SHE
from fictional_voices.attribution.quotes.dialogue import Dialogue
from fictional_voices.attribution.training.fitting import fit_yes_or_no
from fictional_voices.attribution.training.lesson import Lesson

UNKNOWN, SEVERAL_PEOPLE = -1, -2
_EASY_KEPT = 0.1  # of the pairs that are neither one person nor spelt alike
_ORDERS = 3  # in which each book's labels are joined


def whose(label: Label, lesson: Lesson, dialogue: Dialogue) -> int:
    """The gold character, by alias if the label is a name, or else by the quotes that it tags."""
    by_alias = lesson.named[label.mentions]
    tags = np.isin(dialogue.tag, label.mentions)
    if not tags.any() and not label.is_name:  # it speaks through the pronouns that follow it
        behind = (
            dialogue.tag - label.mentions[(label.mentions.searchsorted(dialogue.tag) - 1).clip(0)]
        )
        is_pronoun = np.isin(dialogue.mentions.kind[dialogue.tag], (HE, SHE))
        tags = is_pronoun & (dialogue.tag >= 0) & (behind > 0) & (behind < 12)
    speakers = lesson.gold.speakers[tags]
    votes = by_alias[by_alias >= 0] if label.parts and len(speakers) < 5 else by_alias[:0]
    votes = votes if len(votes) else speakers[speakers < len(lesson.gold.cast)]
    if not len(votes):
        return UNKNOWN
    counts = np.bincount(votes)
    return int(counts.argmax()) if counts.max() >= 0.7 * len(votes) else SEVERAL_PEOPLE


def train_merging(lessons: Sequence[Lesson], dialogues: Sequence[Dialogue]) -> Classifier:
    random = np.random.default_rng(0)
    pairs = [p for both in zip(lessons, dialogues, strict=True) for p in _pairs(*both, random)]
    table, same = Table.join([t for t, _, _ in pairs]), np.concatenate([s for _, s, _ in pairs])
    weights = np.concatenate([w for _, _, w in pairs])
    return fit_yes_or_no(table, same, hidden=64, epochs=4, dropout=0.1, weights=weights)


def _pairs(
    lesson: Lesson, dialogue: Dialogue, random: np.random.Generator
) -> Iterator[tuple[Table, Flags, np.ndarray]]:
    """Pairs of groups, at each step of joining the labels rightly."""
    labels, label_of = find_labels(dialogue)
    if not labels:
        return
    truth: PersonIds = np.array([whose(label, lesson, dialogue) for label in labels])
    evidence = gather_evidence(dialogue, labels, label_of)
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
            is_easy = ~same & ~has_kin[others] & (groups.uses[others] < 20)
            kept = ~is_easy | (random.random(len(others)) < _EASY_KEPT)
            # A much-used label matters more.
            stake = np.minimum(groups.uses[others], groups.uses[label]) ** 0.3
            weights = stake / np.where(is_easy, _EASY_KEPT, 1)
            yield groups.features(label, others[kept]), same[kept], weights[kept]
            if same.any():
                # What is alike in spelling is joined first, as it will be in use.
                alike = sum(
                    evidence.likeness[name][groups.members[label]].max(axis=0)[others]
                    for name in ("same name", "share among kin")
                )
                odds = same * (alike + 0.05)
                groups.merge(int(random.choice(others, p=odds / odds.sum())), label)
