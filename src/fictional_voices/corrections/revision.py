"""One run on a book's folder: take in the user's edits, and attribute the rest around them."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from fictional_voices.attribution.attributor import Attribution, Attributor, attribute_quotes
from fictional_voices.corrections.cast_changes import as_people, as_rows, cast_names, current_cast
from fictional_voices.corrections.cast_edits import take_cast_edits
from fictional_voices.corrections.folder import BookFolder
from fictional_voices.corrections.format_1 import migrate
from fictional_voices.corrections.journal import take_edits, unread_edits
from fictional_voices.corrections.quote_edits import new_corrections
from fictional_voices.corrections.record import Correction, Version
from fictional_voices.corrections.saved_quotes import (
    CHANGED_FROM,
    LIKELY,
    PARTS,
    WRITTEN_AS,
    beside_written,
    read_quote_rows,
    span_of,
)
from fictional_voices.corrections.settling import Editions, Settled, settle
from fictional_voices.corrections.sheet import users_key
from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import Book, Span
from fictional_voices.fiction.character import Character, is_group, name_key
from fictional_voices.fiction.traits import GENDER
from fictional_voices.reading.cast_table import read_cast, read_traits


@dataclass(frozen=True)
class Revised:
    version: Version
    attribution: Attribution
    unplaced: list[Correction]


@dataclass
class Revision:
    """Nothing is written until the folder is given `version`."""

    folder: BookFolder
    book: Book
    attributor: Attributor
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        folder, store, text = self.folder, self.folder.store, self.book.text
        rows = read_quote_rows(folder.quotes) if folder.quotes.exists() else []
        texts, proposal = [folder.text, text], self.attributor.propose(self.book)
        self._found = proposal.quotes
        if folder.format_1:
            self.notes += migrate(store, folder.format_1, rows, texts, self.attributor)
        self._editions, self._record = Editions(store, text, self._found), store.record
        self._earlier = store.latest
        self._proposed = as_rows(proposal.cast)
        before_the_tables, after_them = unread_edits(self._record, store)
        take_edits(before_the_tables, self._record, store, self._proposed)
        self._saved = beside_written(rows, store, texts)
        self._record.corrections += new_corrections(self._saved, self._record, store)
        if folder.cast.exists():
            told = take_cast_edits(folder.cast, self._record, store, self._proposed)
            self.notes += filter(None, [told])
        take_edits(after_them, self._record, store, self._proposed)

    @property
    def is_unaccounted_for(self) -> bool:
        """Is quotes.csv a table in which an edit cannot be told from a guess?"""
        return any(not s.version and WRITTEN_AS not in s.row.cells for s in self._saved)

    def give_cast(self, file: Path) -> None:
        given, record, traits = as_rows(read_cast(file)), self._record, read_traits(file)
        for row in given:
            own = traits.get(name_key(row.name), {}).items()
            row.cells = {
                users_key(header): cell for header, cell in own if header != GENDER and cell
            }
        is_edited = self.folder.cast.exists() and (record.edited_cast or record.removed_names)
        if is_edited and as_people(current_cast(record, self._proposed)) != as_people(given):
            raise VoicesError(
                f"{self.folder.cast} has your edits, and {file} differs from it. Leave out --cast "
                "to use the first, or delete it to use the second."
            )
        if not is_edited:
            record.given_cast, record.edited_cast, record.removed_names = given, [], []

    def confirm(self, chapters: Sequence[str]) -> None:
        """The speakers that the user has before them, which a new run might otherwise change."""
        if not self._earlier or not self._saved:
            raise VoicesError("there is nothing to confirm yet: run it once, and read the result")
        wanted, known = set(_labels(chapters)), {s.row.cells.get("chapter") for s in self._saved}
        if unknown := wanted - known - {"all"}:
            raise VoicesError(f"{self.folder.quotes} has no chapter {min(unknown)}")
        # A correction that an older copy of the table lacks must still stand.
        settle(self._record, self._editions, self._found)
        decided = {
            (c.edition, c.span)
            for c in self._record.corrections
            if c.speaker or c.is_speech is False
        }
        for saved in self._saved:
            cells, place = saved.row.cells, self._editions.place(saved.edition, saved.span)
            is_open = (self._editions.present, place) not in decided
            if place and is_open and cells["speaker"] and wanted & {"all", cells.get("chapter")}:
                self._record.corrections.append(saved.correction(cells["speaker"]))

    def attribute(self, work: str) -> Revised:
        settled = settle(self._record, self._editions, self._found)
        cast = current_cast(self._record, self._proposed)
        names = cast_names(self._record, cast)
        known, newcomers = _speakers(settled, names)
        people = as_people(cast) + newcomers
        if not settled.quotes:
            raise VoicesError(f"every quote in {self.folder.quotes} is marked as not speech")
        found = attribute_quotes(self.attributor, self.book, settled.quotes, people, known)
        before, likely, quotes = self._speakers_before(), found.likely(), []
        for n, row in enumerate(found.table(work, self.book).iter_rows(named=True)):
            cells = {column: str(cell) for column, cell in row.items()}
            cells |= {
                "confidence": f"{row['confidence']:.2f}",
                PARTS: json.dumps(settled.quotes[n]),
                LIKELY: json.dumps(likely[n]),
            }
            cells |= settled.said[n].cells if n in settled.said else {}
            was = before.get((row["start"], row["end"]), row["speaker"])
            if (
                n not in known
                and names.get(name_key(was), was).casefold() != row["speaker"].casefold()
            ):
                cells[CHANGED_FROM] = was
            quotes.append(cells)
        version = Version(
            edition=self._editions.present, quotes=quotes, cast=cast, record=self._record
        )
        self.notes += filter(None, self._tell(version, settled, known, newcomers))
        return Revised(version, found, settled.unplaced)

    def _speakers_before(self) -> dict[Span | None, str]:
        """As the user last saw them."""
        if self._earlier and not self.folder.format_1:
            rows = [(self._earlier.edition, cells) for cells in self._earlier.quotes]
        else:
            rows = [(saved.edition, saved.row.cells) for saved in self._saved]
        return {self._editions.place(e, span_of(cells)): cells["speaker"] for e, cells in rows}

    def _tell(
        self, version: Version, settled: Settled, known: dict[int, str], newcomers: list[Character]
    ) -> Iterator[str]:
        earlier = self._earlier
        if earlier and earlier.edition != version.edition:
            yield "The book has changed, so its quotes were found again."
        if known:
            yield f"Corrections kept: {len(known)}."
        if settled.unplaced:
            yield (
                f"Corrections that match no line of the book: {len(settled.unplaced)}. They are "
                "kept, and listed in unplaced.csv."
            )
        if newcomers:
            yield f"Not in cast.csv, so taken as new: {', '.join(p.name for p in newcomers)}."
        if changed := sum(CHANGED_FROM in cells for cells in version.quotes):
            yield f"Guesses that this run changed: {changed}; see {CHANGED_FROM}, or --undo."
        source = self.folder.store.version(self._saved[0].version) if self._saved else None
        if source and not self.folder.format_1:
            if (absent := len(source.quotes) - sum(bool(s.written) for s in self._saved)) > 0:
                yield (
                    f"Rows missing from quotes.csv, put back: {absent}. To drop a quote, give it "
                    "the speaker `not speech`."
                )
            if earlier and source is not earlier:
                yield "quotes.csv was saved from an earlier run: only what you typed in it counts."


def _labels(chapters: Sequence[str]) -> Iterator[str]:
    for label in (part.strip() for given in chapters for part in given.split(",")):
        if run := re.fullmatch(r"(\d{1,4})-(\d{1,4})", label):
            yield from map(str, range(int(run[1]), int(run[2]) + 1))
        else:
            yield "all" if label.lower() == "all" else label


def _speakers(settled: Settled, names: dict[str, str]) -> tuple[dict[int, str], list[Character]]:
    """Also those who are not among the `names`, which gains them."""
    known, newcomers = {}, []
    for index, said in settled.said.items():
        if speaker := said.speaker:
            if name_key(speaker) not in names and not is_group(speaker, names):
                names[name_key(speaker)] = speaker
                newcomers.append(Character(speaker))
            known[index] = names.get(name_key(speaker), speaker)
    return known, newcomers
