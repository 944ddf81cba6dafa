"""Join labels into people, the surest pair first, by a classifier of pairs of groups."""

import numpy as np
from scipy.special import logit

from fictional_voices.attribution.arrays import Codes
from fictional_voices.attribution.cast.groups import Groups
from fictional_voices.attribution.cast.kinship import gather_evidence
from fictional_voices.attribution.cast.labels import find_labels
from fictional_voices.attribution.cast.people import Person
from fictional_voices.attribution.learned.classifier import Classifier
from fictional_voices.attribution.quotes.dialogue import Dialogue

_LEAST_CHANCE = 0.35  # at an even chance, it leaves far more people split than merged


def merge_labels(dialogue: Dialogue, classifier: Classifier) -> list[Person]:
    labels, label_of = find_labels(dialogue)
    if not labels:
        return []
    groups = Groups(gather_evidence(dialogue, labels, label_of))
    chances = np.zeros((len(groups.members),) * 2, np.float32)

    def judge(group: int, others: Codes) -> None:
        found = classifier.chances(groups.features(group, others)) * groups.may_merge(group, others)
        chances[group, others] = chances[others, group] = found

    for label in range(1, len(chances)):
        judge(label, np.arange(label))
    while len(pairs := np.argwhere(chances > _LEAST_CHANCE)):
        # Much-used labels first, or a stray "William Shakespeare" may take "William".
        odds = logit(chances[*pairs.T].clip(max=0.99))
        kept, other = sorted(
            pairs[(odds + np.log(groups.uses[pairs].min(axis=1))).argmax()].tolist()
        )
        groups.merge(kept, other)
        chances[other] = chances[:, other] = 0
        judge(kept, groups.others(kept))
    doubts = (chances * (groups.uses[:, None] <= groups.uses)).max(axis=1, initial=0)
    return [
        Person([labels[i] for i in members], float(doubts[group]))
        for group, members in groups.members.items()
    ]
