"""A book's output folder, which its user edits between runs. No edit is ever lost."""

import json
from collections import Counter
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import polars as pl

from fictional_voices.attribution.speakers import COLUMNS
from fictional_voices.core.errors import VoicesError
from fictional_voices.core.files import digest, write_bytes, write_json, write_text
from fictional_voices.core.spreadsheet import unguard, write_csv
from fictional_voices.corpus.cast import Character
from fictional_voices.corpus.grid import read_grids
from fictional_voices.corpus.speakers import name_key, read_cast

FORMAT = 1


@dataclass(frozen=True)
class Row:
    """A row of quotes.csv as the user left it."""

    place: str
    span: tuple[int, int]
    cells: dict[str, str]
    corrected: bool


class Folder:
    def __init__(self, path: Path) -> None:
        self.path, self.quotes, self.cast = path, path / "quotes.csv", path / "cast.csv"
        self._opened = self._contents()
        # What was last written, so that whatever differs from it is known to be the user's.
        self._record = path / ".written.json"
        self._written: dict[str, Any] = {}
        if self._record.exists():
            try:
                self._written = json.loads(self._record.read_bytes())
            except ValueError:
                raise VoicesError(f"{self._record} is damaged: delete it, and run again") from None

    def _contents(self) -> list[bytes]:
        return [file.read_bytes() for file in (self.quotes, self.cast) if file.exists()]

    def holds(self, text: str) -> bool:
        """Are the offsets in quotes.csv those of this text?"""
        return bool(self._written.get("text") == digest(text))

    def check_work(self, work: str) -> None:
        if (other := self._written.get("work", work)) != work:
            raise VoicesError(f"{self.path} holds the results for {other}: give another --out")

    def choose_cast(self, given: Path | None) -> list[Character] | None:
        own = read_cast(self.cast) if self.cast.exists() else None
        if given is None:
            return own
        cast = read_cast(given)
        if own is not None and own != cast and _fingerprint(own) != self._written.get("cast"):
            raise VoicesError(
                f"{self.cast} has your edits, and {given} differs from it. Leave out --cast to "
                "use the first, or delete it to use the second."
            )
        return cast

    def rows(self) -> list[Row]:
        if not self.quotes.exists():
            return []
        grid = read_grids(self.quotes, lambda header: len(set(header) & set(COLUMNS)))[0]
        if missing := [column for column in COLUMNS if column not in grid.header]:
            raise VoicesError(f"{grid.place(grid.header_row)}: no column '{missing[0]}'")
        columns = {name: grid.column(name) for name in grid.header if name}
        guesses, rows = self._written.get("speakers", {}), []
        for i, (number, _) in enumerate(grid.rows):
            cells = {name: unguard(column[i]) for name, column in columns.items()}
            try:
                span = int(cells["start"]), int(cells["end"])
                confirmed = float(cells["confidence"].replace(",", ".") or 0) == 1
            except ValueError:
                raise VoicesError(
                    f"{grid.place(number)}: start, end and confidence must be numbers"
                ) from None
            changed = name_key(cells["speaker"]) not in guesses.get(str(span[0]), ())
            rows.append(
                Row(
                    grid.place(number),
                    span,
                    cells,
                    bool(cells["speaker"]) and (changed or confirmed),
                )
            )
        return sorted(rows, key=lambda row: row.span)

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
        guessed = quotes.filter(pl.col("confidence") < 1)["start", "speaker"].rows()
        new = {str(start): [name_key(speaker)] for start, speaker in guessed}
        old = self._written.get("speakers", {})
        record = self._written | {"format": FORMAT, "work": work}
        # If the run dies in between, neither the old guesses nor the new may pass for edits.
        both = {start: old.get(start, []) + new.get(start, []) for start in old | new}
        write_json(self._record, record | {"speakers": both})
        write_csv(self.quotes, quotes, decimals=2)
        if cast is not None:
            rows = [(person.name, "; ".join(person.aliases), person.gender) for person in cast]
            schema = dict.fromkeys(("name", "aliases", "gender"), pl.String)
            write_csv(self.cast, pl.DataFrame(rows, schema, orient="row"))
            record["cast"] = _fingerprint(cast)
        write_json(self._record, record | {"speakers": new, "text": digest(text)})
        write_text(self.path / "quotes.jsonl", quotes.write_ndjson())
        write_text(self.path / "book.txt", text)


def _fingerprint(cast: list[Character]) -> str:
    return digest([(person.name, person.aliases, person.gender) for person in cast])


def carry_over(rows: list[Row], texts: list[str]) -> dict[int, Row]:
    """After an edit to the book: the row for each quote that is still there, by its words."""

    def keys(lines: list[str]) -> list[tuple[str, int, int]]:
        total, seen, found = Counter(lines), Counter[str](), []
        for line in lines:
            seen[line] += 1
            found.append((line, seen[line], total[line]))
        return found

    earlier = dict(zip(keys([row.cells["text"] for row in rows]), rows, strict=True))
    return {i: earlier[key] for i, key in enumerate(keys(texts)) if key in earlier}
