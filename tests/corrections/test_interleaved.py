"""Edits, stale and filtered saves, edits to the book, renames, kills and reruns, in any order."""

import random
from collections import defaultdict
from contextlib import suppress
from unittest import mock

import pytest

from fictional_voices.attribution.readable import read_book
from fictional_voices.corrections import folder, store
from fictional_voices.workflows.attribute import attribute_in, choose_folder
from tests.corrections.conftest import Sheet

WORDS = "the boat was not there and you know that it will have gone with my tide by now".split()
BUSY = [4, 10, 11, 16]  # few lines, so that edits meet; all but 11 say "No."


class KilledError(Exception):
    pass


class Corrections:
    """The oracle knows each line by a number that the product never sees."""

    def __init__(self, seed, home):
        self.random, self.home = random.Random(seed), home
        self.book, self.out = self.home / "draft0.txt", self.home / "draft0-voices"
        self.words, self.marks = [], '""'
        self.lines = [self.new_line(n % 3 == 1) for n in range(24)]
        self.sheets, self.saved, self.beside_a_cut = [], {}, set()
        self.wanted, self.ever, self.disturbed = {}, defaultdict(set), set()
        self.write_book()
        self.run()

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

    def add_a_line(self, place, is_repeat):
        self.disturb(place := place % len(self.lines))
        # Beside a line with the same words, nothing could tell which of the two is the new one.
        beside = self.lines[max(place - 1, 0) : place + 1]
        is_repeat &= all(self.words[n] != "<No.>" for n in beside)
        # And the same words where a line was cut are that line, put back.
        is_repeat &= self.beside_a_cut.isdisjoint(beside)
        self.lines.insert(place, self.new_line(is_repeat))
        self.write_book()

    def cut_a_line(self, place):
        self.disturb(place := place % len(self.lines))
        self.beside_a_cut |= set(self.lines[max(place - 1, 0) : place + 2])
        del self.lines[place]
        self.write_book()

    def change_the_typography(self, marks):
        self.marks = marks
        self.write_book()

    def rename_the_book(self, name):
        self.book = self.book.rename(self.home / f"draft{name}.txt")

    def type_in_an_open_sheet(self, which, line, speaker):
        sheet = self.sheets[which % len(self.sheets)]
        row = sheet.lines.index(line) if line in sheet.lines else line
        # To type what the cell began with is to say nothing.
        if speaker != sheet["written_as"][row]:
            sheet.set(row, speaker=speaker)
            sheet.typed[row] = speaker

    def correct_the_newest_sheet_and_run(self, line, speaker):
        self.type_in_an_open_sheet(-1, line, speaker)
        self.save_it(-1, 1)
        self.run()

    def save_an_old_sheet_and_run(self, which, every):
        self.save_it(which, every)
        self.run()

    def move_a_corrected_lines_words(self, place):
        for line in [line for line in self.wanted if line in self.lines][:1]:
            self.cut_a_line(self.lines.index(line))
            self.add_a_line(place, is_repeat=True)
        self.run()

    def save_it(self, which, every):
        sheet = self.sheets[which % len(self.sheets)]
        sheet.save(rows := range(len(sheet.rows))[::-every])
        self.saved = {(sheet, row): who for row, who in sheet.typed.items() if row in rows}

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
        book = read_book(self.book)
        assert not self.sheets or choose_folder(self.book, book).resolve() == self.out
        attribute_in(self.out, self.book, book)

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


@pytest.mark.parametrize("seed", range(20))
def test_no_correction_is_lost_moved_or_invented(seed, tmp_path, monkeypatch):
    monkeypatch.setenv("VOICES_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    state, rng = Corrections(seed, tmp_path.resolve()), random.Random(-seed)
    for _ in range(40):
        n, line = rng.randrange(1000), rng.choice(BUSY)
        speaker = rng.choice(["Cy", "Di", "Ann", "Bob", ""])
        steps = [
            (4, state.correct_the_newest_sheet_and_run, line, speaker),
            (2, state.type_in_an_open_sheet, n, line, speaker),
            (4, state.save_an_old_sheet_and_run, n, rng.randint(1, 3)),
            (1, state.save_it, n, rng.randint(1, 3)),
            (2, state.die_and_run_again, n % 8),
            (1, state.change_the_typography, rng.choice(['""', "“”", "‘’"])),
            (1, state.rename_the_book, n),
            (1, state.add_a_line, n, rng.random() < 0.5),
            (0.5 * (len(state.lines) > 18), state.cut_a_line, n),
            (0.7 * (len(state.lines) > 18), state.move_a_corrected_lines_words, n),
        ]
        _, step, *arguments = rng.choices(steps, [weight for weight, *_ in steps])[0]
        step(*arguments)
    state.run()
