"""Edits, stale and filtered saves, edits to the book, renames, kills and reruns, in any order."""

import random
import shutil
import tempfile
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from unittest import mock

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from fictional_voices.attribution.dialogue import read_dialogue
from fictional_voices.corrections import folder, store
from fictional_voices.workflows.attribute import attribute_in, choose_folder
from tests.corrections.conftest import Sheet

WORDS = "the boat was not there and you know that it will have gone with my tide by now".split()
ANY = st.integers(0, 999)


class KilledError(Exception):
    pass


class Corrections(RuleBasedStateMachine):
    """The oracle knows each line by a number that the product never sees."""

    @initialize(seed=ANY)
    def begin(self, seed):
        self.random, self.home = random.Random(seed), Path(tempfile.mkdtemp()).resolve()
        self.book, self.out = self.home / "draft0.txt", self.home / "draft0-voices"
        self.words, self.marks = [], '""'
        self.lines = [self.new_line(n % 3 == 1) for n in range(24)]
        self.sheets, self.saved = [], {}
        self.wanted, self.ever, self.disturbed = {}, defaultdict(set), set()
        self.write_book()
        self.run()

    def teardown(self):
        shutil.rmtree(getattr(self, "home", ""), ignore_errors=True)

    def new_line(self, is_repeat):
        said = " ".join(self.random.choices(WORDS, k=14)).capitalize()
        tag = self.random.choice(["", " said Ann.", " said Bob."])
        self.words.append("<No.>" if is_repeat else f"<{said}?>{tag}")
        return len(self.words) - 1

    def write_book(self):
        text = "\n\n".join(self.words[line] for line in self.lines)
        self.book.write_text(text.translate(str.maketrans("<>", self.marks)))

    def disturb(self, place):
        self.disturbed |= set(self.lines[max(place - 3, 0) : place + 4])

    @rule(place=ANY, is_repeat=st.booleans())
    def add_a_line(self, place, is_repeat):
        self.disturb(place := place % len(self.lines))
        # Beside a line with the same words, nothing could tell which of the two is the new one.
        beside = self.lines[max(place - 1, 0) : place + 1]
        is_repeat &= all(self.words[n] != "<No.>" for n in beside)
        self.lines.insert(place, self.new_line(is_repeat))
        self.write_book()

    @precondition(lambda self: len(self.lines) > 18)
    @rule(place=ANY)
    def cut_a_line(self, place):
        self.disturb(place := place % len(self.lines))
        del self.lines[place]
        self.write_book()

    @rule(marks=st.sampled_from(['""', "“”", "‘’"]))
    def change_the_typography(self, marks):
        self.marks = marks
        self.write_book()

    @rule(name=ANY)
    def rename_the_book(self, name):
        self.book = self.book.rename(self.home / f"draft{name}.txt")

    @rule(which=ANY, row=ANY, speaker=st.sampled_from(["Ann", "Bob", "Cy", "Di", ""]))
    def type_in_an_open_sheet(self, which, row, speaker):
        sheet = self.sheets[which % len(self.sheets)]
        row %= len(sheet.rows)
        # To type what the cell began with is to say nothing.
        if speaker != sheet["written_as"][row]:
            sheet.set(row, speaker=speaker)
            sheet.typed[row] = speaker

    @rule(which=ANY, every=st.integers(1, 3))
    def save_it(self, which, every):
        sheet = self.sheets[which % len(self.sheets)]
        sheet.save(rows := range(len(sheet.rows))[::-every])
        self.saved = {(sheet, row): who for row, who in sheet.typed.items() if row in rows}

    @rule(writes=st.integers(0, 7))
    def die_and_run_again(self, writes):
        left = iter(range(writes))

        def dying(write):
            def call(*arguments):
                if next(left, None) is None:
                    raise KilledError
                return write(*arguments)

            return call

        names = ("write_sheet", "write_text", "write_json")
        with (
            mock.patch.multiple(folder, **{name: dying(getattr(folder, name)) for name in names}),
            mock.patch.object(store.Store, "commit", dying(store.Store.commit)),
            suppress(KilledError),
        ):
            self.attribute()
        self.run()

    def attribute(self):
        book, quotes = read_dialogue(self.book)
        assert not self.sheets or choose_folder(self.book, book).resolve() == self.out
        attribute_in(self.out, self.book, book, quotes)

    @rule()
    def run(self):
        self.attribute()
        for (sheet, row), speaker in self.saved.items():
            if sheet.taken.get(row) != speaker:
                sheet.taken[row] = self.wanted[sheet.lines[row]] = speaker
                self.ever[sheet.lines[row]].add(speaker)
        self.saved = {}

        now, lost = Sheet(self.out / "quotes.csv"), self.out / "unplaced.csv"
        assert len(now.rows) == len(self.lines)
        shown = {self.lines[row]: speaker for row, speaker in now.fixed.items()}
        listed = Sheet(lost)["speaker"] if lost.exists() else []
        for line, speaker in shown.items():
            assert speaker in self.ever[line], "invented, or moved"
        for line, speaker in self.wanted.items():
            if shown.get(line, "") != speaker:
                assert line in self.disturbed, "lost, or brought back"
                assert not speaker or speaker in listed, "lost, and not listed"
        if not self.sheets or now["row_id"] != self.sheets[-1]["row_id"]:
            now.lines, now.typed, now.taken = list(self.lines), {}, {}
            self.sheets.append(now)


TestCorrections = Corrections.TestCase
TestCorrections.settings = settings(
    max_examples=40,
    stateful_step_count=50,
    phases=[Phase.generate],  # shrinking takes minutes
)
