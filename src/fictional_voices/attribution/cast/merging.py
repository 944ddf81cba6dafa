"""Join labels into people, the surest pair first, by a classifier of pairs of groups."""

import numpy as np
from scipy.special import logit

from fictional_voices.attribution.arrays import Codes, Flags
from fictional_voices.attribution.cast.kinship import Evidence
from fictional_voices.attribution.learned.classifier import Classifier
from fictional_voices.attribution.learned.table import Table
from fictional_voices.vectors import Vectors

_LEAST_CHANCE = 0.4  # at an even chance, it leaves far more people split than merged


class Groups:
    """Groups of labels, each known by its first. At the start, each label is one."""

    def __init__(self, evidence: Evidence) -> None:
        self._counts = {name: np.array(value) for name, value in evidence.counts.items()}
        self._meetings = {name: value.copy() for name, value in evidence.meetings.items()}
        self._likeness = {name: value.copy() for name, value in evidence.likeness.items()}
        weights = np.sqrt(np.outer(*[self.uses] * 2))
        self._shares = {name: value * weights for name, value in evidence.likeness.items()}
        self._weights = {"": weights}
        self._stretches = evidence.stretches.copy()
        self.members = {label: [label] for label in range(len(self._stretches))}

    @property
    def uses(self) -> Vectors:
        return self._counts["uses"]

    def merge(self, kept: int, other: int) -> None:
        self.members[kept] += self.members.pop(other)
        for values in (*self._counts.values(), self._stretches):
            values[kept] += values[other]
        for tables, combine in (
            (self._meetings | self._weights, np.add),
            (self._shares, np.add),
            (self._likeness, np.maximum),
        ):
            for table in tables.values():
                table[kept] = table[:, kept] = combine(table[kept], table[other])

    def may_merge(self, group: int, others: Codes) -> Flags:
        """Not a Mr. with a Mrs., nor John Dashwood with John Willoughby or Henry Dashwood."""
        male, female = (self._counts[f"{sex} title"] > 0 for sex in ("male", "female"))
        woman = female | (self._counts["she"] > self._counts["he"])  # who may marry
        clash = (male[group] & female[others]) | (female[group] & male[others])
        clash |= self._likeness["other first name"][group, others] > 0
        clash |= (self._likeness["other surname"][group, others] > 0) & ~woman[others]
        return np.asarray(~clash)

    def others(self, group: int) -> Codes:
        return np.array([other for other in self.members if other != group], np.intp)

    def features(self, group: int, others: Codes) -> Table:
        """A row for each of the others. A pair is the same either way round."""
        counts, is_less = self._counts, self.uses[group] < self.uses[others]
        less, more = np.where(is_less, group, others), np.where(is_less, others, group)
        features: dict[str, np.ndarray] = {}
        for side, ids in (("lesser", less), ("greater", more)):
            features |= {f"{side}: {name}": n[ids] / self.uses[ids] for name, n in counts.items()}
            features[f"{side}: uses"] = np.log(self.uses[ids])
        for name, table in self._meetings.items():
            features[name] = np.log1p(table[less, more])
            features[f"{name}, by uses"] = np.sqrt(table[less, more] / (self.uses[less] + 1))
        features |= {name: table[less, more] for name, table in self._likeness.items()}
        weights = self._weights[""][less, more]
        features |= {f"{name}, mean": t[less, more] / weights for name, t in self._shares.items()}
        leaning = (counts["he"] - counts["she"]) / (counts["he"] + counts["she"] + 1)
        titled = np.sign(counts["male title"] - counts["female title"])
        ours, theirs = self._stretches[less], self._stretches[more]
        features |= {
            "same pronoun": leaning[less] * leaning[more],
            "same gender of title": titled[less] * titled[more],
            "title fits pronoun": titled[less] * leaning[more] + titled[more] * leaning[less],
            "in the other's scenes": (ours * (theirs > 0)).sum(axis=1) / self.uses[less],
            "same scenes": np.sqrt(ours * theirs).sum(axis=1)
            / np.sqrt(self.uses[less] * self.uses[more]),
            "scenes in the book": np.log(ours.shape[1]),
        }
        return Table.of(features, len(others))


def merge_labels(evidence: Evidence, classifier: Classifier) -> tuple[list[list[int]], Vectors]:
    """Also, for each group, how likely it is to belong to one that is used more."""
    groups = Groups(evidence)
    chances = np.zeros((len(groups.members),) * 2, np.float32)

    def judge(group: int, others: Codes) -> None:
        found = classifier.chances(groups.features(group, others)) * groups.may_merge(group, others)
        chances[group, others] = chances[others, group] = found

    for label in range(1, len(chances)):
        judge(label, np.arange(label))
    while chances.max(initial=0) > _LEAST_CHANCE:
        # Much-used labels first, or a stray "William Shakespeare" may take "William".
        urgency = logit(chances.clip(_LEAST_CHANCE, 0.99)) + np.log(
            np.minimum.outer(*[groups.uses] * 2)
        )
        kept, other = sorted(
            divmod(int(np.where(chances > _LEAST_CHANCE, urgency, -np.inf).argmax()), len(chances))
        )
        groups.merge(kept, other)
        chances[other] = chances[:, other] = 0
        judge(kept, groups.others(kept))
    doubts = (chances * (groups.uses[:, None] <= groups.uses)).max(axis=1, initial=0)
    return list(groups.members.values()), doubts[list(groups.members)]
