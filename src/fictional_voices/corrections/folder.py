"""A book's output folder, which its user edits between runs. No edit is ever lost."""

import json
from collections import Counter
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import polars as pl

from fictional_voices.attribution.attributor import COLUMNS
from fictional_voices.errors import VoicesError
from fictional_voices.fiction.character import Character, name_key
from fictional_voices.provenance.digests import digest, file_digest
from fictional_voices.reading.cast_table import read_cast
from fictional_voices.reading.tables.grid import read_grid_with
from fictional_voices.storage.files import write_bytes, write_json, write_text
from fictional_voices.storage.folders import ATTRIBUTED
from fictional_voices.storage.spreadsheet import unguard, write_csv

FOLDER_FORMAT = 1


@dataclass(frozen=True)
class EditedRow:
    """A row of quotes.csv as the user left it."""

    place: str
    span: tuple[int, int]
    cells: dict[str, str]
    corrected: bool


class BookFolder:
    def __init__(self, path: Path) -> None:
        self.path, self.quotes, self.cast = path, path / "quotes.csv", path / "cast.csv"
        self._opened = self._contents()
        # What was last written, so that whatever differs from it is known to be the user's.
        self._record = path / ATTRIBUTED
        self._written: dict[str, Any] = {}
        if self._record.exists():
            try:
                self._written = json.loads(self._record.read_bytes())
                newer = self._written["format"] > FOLDER_FORMAT
            except (ValueError, KeyError, TypeError):
                raise VoicesError(f"{self._record} is damaged: delete it, and run again") from None
            if newer:
                raise VoicesError(f"{path} is from a later fictional-voices: upgrade this one")

    def _contents(self) -> list[bytes]:
        return [file.read_bytes() for file in (self.quotes, self.cast) if file.exists()]

    def holds(self, text: str) -> bool:
        """Are the offsets in quotes.csv those of this text?"""
        return bool(self._written.get("text") == digest(text))

    def check_own(self, work: str, text: str) -> None:
        if (other := self._written.get("work", work)) != work:
            raise VoicesError(f"{self.path} holds the results for {other}: give another --out")
        copy = self.path / "book.txt"
        kept = copy.read_bytes().decode(errors="replace") if copy.exists() else text
        others = [] if kept == text or self.holds(kept) else [copy]
        if not (self._written or self.quotes.exists()):
            others += [f for n in ("book.html", "quotes.jsonl") if (f := self.path / n).exists()]
        if others:
            raise VoicesError(f"{others[0]} would be written over: move it, or give another --out")

    def choose_cast(self, given: Path | None) -> list[Character] | None:
        own = read_cast(self.cast) if self.cast.exists() else None
        if given is None:
            return own
        cast = read_cast(given)
        if own is not None and own != cast and file_digest(self.cast) != self._written.get("cast"):
            raise VoicesError(
                f"{self.cast} has your edits, and {given} differs from it. Leave out --cast to "
                "use the first, or delete it to use the second."
            )
        return cast

    def rows(self) -> list[EditedRow]:
        if not self.quotes.exists():
            return []
        grid = read_grid_with(self.quotes, COLUMNS)
        columns = {name: grid.column(name) for name in grid.header if name}
        rows = []
        for i, (number, _) in enumerate(grid.rows):
            cells = {name: unguard(column[i]) for name, column in columns.items()}
            try:
                span = int(cells["start"]), int(cells["end"])
                confidence = float(cells["confidence"].replace(",", ".") or 0)
            except ValueError:
                raise VoicesError(
                    f"{grid.place(number)}: start, end and confidence must be numbers"
                ) from None
            corrected = confidence == 1 or not self._is_guess(span[0], cells["speaker"], confidence)
            rows.append(
                EditedRow(grid.place(number), span, cells, bool(cells["speaker"]) and corrected)
            )
        return sorted(rows, key=lambda row: row.span)

    def _is_guess(self, start: int, speaker: str, confidence: float) -> bool:
        last, before = (
            self._written.get(k, {}).get(str(start), []) for k in ("speakers", "earlier")
        )
        # A table that stayed open in a spreadsheet is saved with the run before's guesses.
        stale = [name_key(speaker), confidence] in before and all(c != confidence for _, c in last)
        return stale or any(name == name_key(speaker) for name, _ in last)

    def back_up(self) -> Path:
        copies = (self.path / f"quotes.csv.{n}.bak" for n in count(1))
        copy = next(copy for copy in copies if not copy.exists())
        write_bytes(copy, self.quotes.read_bytes())
        return copy

    def write(
        self, work: str, text: str, quotes: pl.DataFrame, cast: list[Character] | None
    ) -> None:
        """`cast` is None to leave cast.csv as it is."""
        if self._contents() != self._opened:
            raise VoicesError(f"a file in {self.path} was saved during the run: run it again")
        guessed = quotes.filter(pl.col("confidence") < 1)["start", "speaker", "confidence"].rows()
        new = {str(start): [[name_key(speaker), sure]] for start, speaker, sure in guessed}
        old = self._written.get("speakers", {})
        record = self._written | {"format": FOLDER_FORMAT, "work": work}
        record["earlier"] = old if old != new else record.get("earlier", {})
        # If the run dies in between, neither the old guesses nor the new may pass for edits.
        both = {start: old.get(start, []) + new.get(start, []) for start in old | new}
        write_json(self._record, record | {"speakers": both})
        write_csv(self.quotes, quotes, decimals=2)
        if cast is not None:
            rows = [(person.name, "; ".join(person.aliases), person.gender) for person in cast]
            schema = dict.fromkeys(("name", "aliases", "gender"), pl.String)
            write_csv(self.cast, pl.DataFrame(rows, schema, orient="row"))
            record["cast"] = file_digest(self.cast)
        write_text(self.path / "quotes.jsonl", quotes.write_ndjson())
        write_text(self.path / "book.txt", text)
        write_json(self._record, record | {"speakers": new, "text": digest(text)})


def carry_over(rows: list[EditedRow], texts: list[str]) -> dict[int, EditedRow]:
    """After an edit to the book: the row for each quote that is still there, by its words."""

    def keys(lines: list[str]) -> list[tuple[str, int, int]]:
        total, seen, found = Counter(lines), Counter[str](), []
        for line in lines:
            seen[line] += 1
            found.append((line, seen[line], total[line]))
        return found

    earlier = dict(zip(keys([row.cells["text"] for row in rows]), rows, strict=True))
    return {i: earlier[key] for i, key in enumerate(keys(texts)) if key in earlier}
