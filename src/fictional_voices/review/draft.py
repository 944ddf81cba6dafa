"""A book's lines and cast as the page shows them: the last tables, and every edit since."""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from fictional_voices.attribution.attributor import Attribution, Likely
from fictional_voices.corrections.cast_changes import cast_names, change_cast, current_cast
from fictional_voices.corrections.edit import Edit, Said
from fictional_voices.corrections.record import CastRow, Record, Version
from fictional_voices.corrections.saved_quotes import LIKELY, parts_of
from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import Quote, Span, whole_span
from fictional_voices.fiction.character import UNKNOWN, is_group, name_key


@dataclass(frozen=True)
class Line:
    said: Said  # its speaker may be a name that has since become an alias
    speaker: str
    likely: Likely
    confidence: float

    @property
    def parts(self) -> Quote:
        return self.said.parts

    @property
    def is_confirmed(self) -> bool:
        return bool(self.said.speaker)


@dataclass(frozen=True)
class Draft:
    text: str
    edition: str
    lines: dict[Span, Line]  # in order
    cast: list[CastRow]
    renamed: dict[str, str]
    edits: int  # how much of the journal it shows

    @classmethod
    def of(cls, version: Version, text: str) -> Self:
        record, lines = version.record, {}
        told = {c.span: c for c in record.corrections if c.edition == version.edition}
        for row in version.quotes:
            said, sure = Said(parts=parts_of(row)), float(row["confidence"])
            if known := told.get(said.span):
                said.speaker, said.cells = known.speaker or "", known.cells
            likely = tuple(map(tuple, json.loads(row.get(LIKELY, "[]"))))
            lines[said.span] = Line(said, row["speaker"], likely or ((row["speaker"], sure),), sure)
        return cls(text, version.edition, lines, version.cast, record.renamed, record.edits_taken)

    @cached_property
    def names(self) -> dict[str, str]:
        return cast_names(Record(renamed=self.renamed), self.cast)

    @cached_property
    def people(self) -> dict[str, CastRow]:
        """The cast, and anyone else whom the user has given a line."""
        given = (line.speaker for line in self.lines.values() if line.is_confirmed)
        rows = {row.name: row for row in self.cast}
        others = (name for name in dict.fromkeys(given) if not is_group(name, self.names))
        return rows | {name: CastRow(name=name) for name in others if name not in rows}

    def line(self, span: Span) -> Line:
        if span not in self.lines:
            raise VoicesError("that line has just been changed elsewhere: look at it again")
        return self.lines[span]

    def over(self, span: Span) -> list[Line]:
        return [line for (a, b), line in self.lines.items() if a < span[1] and span[0] < b]

    def called(self, name: str) -> str:
        """The present name of whoever has or had this one."""
        return self.names.get(name_key(name), name)

    def after(self, edit: Edit) -> "Draft":
        draft = replace(self, edits=self.edits + 1)
        if edit.cast:
            change_cast(record := Record(renamed=self.renamed), self.cast, edit.cast)
            draft = replace(draft, cast=current_cast(record, self.cast), renamed=record.renamed)
        line_of, lines = draft._line_maker(), dict(self.lines)
        gone = {s.span: lines.pop(s.span).likely for s in edit.before if s.span in lines}
        if edit.cast:
            lines = {s: line_of(x.said, x.likely, x.confidence) for s, x in lines.items()}
        for said in edit.after:  # with no confidence, until the model has seen it
            lines[said.span] = line_of(said, gone.get(said.span, next(iter(gone.values()), ())), 0)
        return replace(draft, lines={span: lines[span] for span in sorted(lines)})

    def known_to(self, attribution: Attribution) -> dict[int, str]:
        """The confirmed speakers, by the quotes and names of a guess from before some edits."""
        earlier = {self.called(name): name for name in reversed(attribution.names)}
        earlier |= {name: name for name in attribution.names}
        lines = (self.lines.get(whole_span(quote)) for quote in attribution.quotes)
        return {
            index: earlier.get(line.speaker, UNKNOWN)
            for index, line in enumerate(lines)
            if line and line.is_confirmed
        }

    def with_guesses(self, guesses: Mapping[Span, tuple[Likely, float]]) -> "Draft":
        line_of = self._line_maker()

        def revised(span: Span, line: Line) -> Line:
            likely, confidence = guesses.get(span, ((), 1))
            is_new = confidence < 1 and (likely, confidence) != (line.likely, line.confidence)
            return line_of(line.said, likely, confidence) if is_new else line

        return replace(self, lines={s: revised(s, line) for s, line in self.lines.items()})

    def _line_maker(self) -> Callable[[Said, Likely, float], Line]:
        listed = {row.name for row in self.cast}
        given = {line.said.speaker for line in self.lines.values()}

        def line_of(said: Said, guessed: Likely, confidence: float) -> Line:
            beliefs = defaultdict[str, float](float)
            for name, belief in guessed:
                now = name if name in listed else self.called(name)
                beliefs[now if now in listed or now in given else UNKNOWN] += belief
            likely = tuple(sorted(beliefs.items(), key=lambda pair: -pair[1]))
            if said.speaker:
                return Line(said, self.called(said.speaker), likely, 1)
            return Line(said, likely[0][0] if likely else UNKNOWN, likely, confidence)

        return line_of
