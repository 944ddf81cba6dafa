import csv
import shutil
from pathlib import Path

import pytest

from fictional_voices.pipeline.defaults import DEMO_STORY


class Sheet:
    """A CSV file, open in a spreadsheet."""

    def __init__(self, path="o/quotes.csv"):
        self.path = Path(path)
        with self.path.open(encoding="utf-8-sig", newline="") as file:
            self.header, *self.rows = csv.reader(file)

    def __getitem__(self, column):
        return [row[self.header.index(column)] for row in self.rows]

    def set(self, row, **cells):
        for column, cell in cells.items():
            self.rows[row][self.header.index(column)] = cell
        return self

    def without(self, *columns):
        kept = [n for n, column in enumerate(self.header) if column not in columns]
        self.header, *self.rows = ([row[n] for n in kept] for row in [self.header, *self.rows])
        return self

    def save(self, rows=None):
        """As in much of Europe: semicolons, and a decimal comma."""
        shown = self.rows if rows is None else [self.rows[n] for n in rows]
        marks = [str.maketrans(".", "," if c == "confidence" else ".") for c in self.header]
        with self.path.open("w", encoding="utf-8", newline="") as file:
            rows = (list(map(str.translate, row, marks)) for row in shown)
            csv.writer(file, delimiter=";").writerows([self.header, *rows])

    @property
    def fixed(self):
        pairs = zip(self["speaker"], self["confidence"], strict=True)
        return {n: speaker for n, (speaker, sure) in enumerate(pairs) if float(sure) == 1}


@pytest.fixture
def run(tmp_path, monkeypatch, voices):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("VOICES_CACHE", str(tmp_path / "cache"))
    shutil.copy(DEMO_STORY.with_suffix(".txt"), "ferry.txt")

    def run(*options, book="ferry.txt", out="o", code=0):
        found, output = voices("attribute", book, *(["--out", out] if out else []), *options)
        assert found == code, output
        return output

    return run


def edit_book(old, new, book="ferry.txt"):
    assert old in Path(book).read_text()
    Path(book).write_text(Path(book).read_text().replace(old, new, 1))
