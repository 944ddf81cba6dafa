"""A user of the review page who answers from PDNC's gold, and never errs."""

from collections import Counter

import numpy as np

from fictional_voices.attribution.benchmark.pairing import overlapping
from fictional_voices.fiction.character import UNKNOWN, name_key
from fictional_voices.review.actions.cast import GiveName
from fictional_voices.review.actions.speakers import Assign
from fictional_voices.review.questions import next_question

_FEWEST_LINES = 2  # for a row or a name to be worth mending


class SimulatedUser:
    """`checks` counts each line that is asked about, and each change to the cast."""

    def __init__(self, desk, gold):
        self.desk, self.gold, self.checks, self.cast_changes = desk, gold, 0, 0
        self.rows, self.skipped = {}, set()
        spans = list(desk.draft.lines)
        match = overlapping(gold.quotes, [line.parts for line in desk.draft.lines.values()])
        found = np.flatnonzero(match >= 0)
        self.truth = {spans[match[n]]: gold.speakers[n] for n in found[::-1]}
        self.bearers = {
            name_key(name): index
            for index, person in enumerate(gold.cast)
            for name in (person.name, *person.aliases)
        }

    def check_cast(self):
        """Goes down the cast, merging one person's rows and splitting off another's name."""
        draft, strays = self.desk.draft, []
        spoken = {name: Counter() for name in draft.people}
        for span, line in draft.lines.items():
            if span in self.truth and line.speaker in spoken:
                spoken[line.speaker][self.truth[span]] += 1
        for name, by in sorted(spoken.items(), key=lambda row: -row[1].total()):
            who = max(by, key=by.get, default=None)
            if 2 * by[who] <= by.total():  # its lines do not say, so its name must
                who = self.bearers.get(name_key(name), who)
            if who in (None, len(self.gold.cast)):
                continue
            others = ((a, self.bearers.get(name_key(a), who)) for a in draft.people[name].aliases)
            strays += [
                (a, other) for a, other in others if other != who and by[other] >= _FEWEST_LINES
            ]
            if self.rows.setdefault(who, name) != name and by.total() >= _FEWEST_LINES:
                self._give(name, self.rows[who])
        for alias, who in strays:
            self._give(alias, self.rows.setdefault(who, alias))

    def _give(self, name, to):
        self.desk.act(GiveName(name=name, to=to))
        self.checks, self.cast_changes = self.checks + 1, self.cast_changes + 1

    def answer(self):
        """A line that PDNC does not annotate is skipped, and still counts."""
        span = next_question(self.desk.draft, self.skipped)
        self.checks += 1
        if (who := self.truth.get(span)) is None:
            self.skipped.add(span)
            return
        if who < len(self.gold.cast) and who not in self.rows:
            name = self.gold.cast[who].name
            self.rows[who] = name = (
                f"{name} II" if name_key(name) in self.desk.draft.names else name
            )
            self._give(name, name)
        self.desk.act(Assign(lines=[span], speaker=self.rows.get(who, UNKNOWN)))
