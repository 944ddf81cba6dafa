"""Labels in groups as they are merged, and the features of each pair of groups."""

from copy import deepcopy

import numpy as np

from fictional_voices.attribution.arrays import Codes, Flags
from fictional_voices.attribution.cast.kinship import Evidence
from fictional_voices.attribution.learned.table import Table
from fictional_voices.vectors import Vectors


class Groups:
    """Each is known by its first label. At the start, each label is one."""

    def __init__(self, evidence: Evidence) -> None:
        self._of = deepcopy(evidence)
        self._weights = np.sqrt(self.uses)
        pairs = np.outer(self._weights, self._weights)
        self._summed_likeness = {name: t * pairs for name, t in evidence.likeness.items()}
        self.members = {label: [label] for label in range(len(self.uses))}

    @property
    def uses(self) -> Vectors:
        return self._of.counts["uses"]

    def merge(self, kept: int, other: int) -> None:
        self.members[kept] += self.members.pop(other)
        for values in (self._weights, self._of.stretches, *self._of.counts.values()):
            values[kept] += values[other]
        for tables, combine in (
            (self._of.meetings, np.add),
            (self._summed_likeness, np.add),
            (self._of.likeness, np.maximum),
        ):
            for table in tables.values():
                table[kept] = table[:, kept] = combine(table[kept], table[other])

    def may_merge(self, group: int, others: Codes) -> Flags:
        """Not a Mr. with a Mrs., nor John Dashwood with John Willoughby or Henry Dashwood."""
        counts, likeness = self._of.counts, self._of.likeness
        male, female = (counts[f"{sex} title"] > 0 for sex in ("male", "female"))
        woman = female | (counts["she"] > counts["he"])  # who may marry
        clash = (male[group] & female[others]) | (female[group] & male[others])
        clash |= likeness["other first name"][group, others] > 0
        clash |= (likeness["other surname"][group, others] > 0) & ~(woman[group] | woman[others])
        return np.asarray(~clash)

    def others(self, group: int) -> Codes:
        return np.array([other for other in self.members if other != group], np.intp)

    def features(self, group: int, others: Codes) -> Table:
        """A row for each of the others. A pair is the same either way round."""
        counts, is_less = self._of.counts, self.uses[group] < self.uses[others]
        less, more = np.where(is_less, group, others), np.where(is_less, others, group)
        features: dict[str, np.ndarray] = {}
        for side, ids in (("lesser", less), ("greater", more)):
            features |= {f"{side}: {name}": n[ids] / self.uses[ids] for name, n in counts.items()}
            features[f"{side}: uses"] = np.log(self.uses[ids])
        for name, table in self._of.meetings.items():
            features[name] = np.log1p(table[less, more])
            features[f"{name}, by uses"] = np.sqrt(table[less, more] / (self.uses[less] + 1))
        weights = self._weights[less] * self._weights[more]
        for name, table in self._of.likeness.items():
            features[name] = table[less, more]
            features[f"{name}, mean"] = self._summed_likeness[name][less, more] / weights
        leaning = (counts["he"] - counts["she"]) / (counts["he"] + counts["she"] + 1)
        titled = np.sign(counts["male title"] - counts["female title"])
        ours, theirs = self._of.stretches[less], self._of.stretches[more]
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
