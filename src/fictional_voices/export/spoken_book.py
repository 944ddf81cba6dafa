"""What every form is made from."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property

from fictional_voices.fiction.book import Book, Quote
from fictional_voices.fiction.character import Character, alias_map, is_group


@dataclass(frozen=True)
class Line:
    parts: Quote
    speaker: str
    confidence: float
    text: str


@dataclass(frozen=True)
class SpokenBook:
    name: str  # of its file
    book: Book
    lines: list[Line]  # in order
    cast: list[Character]

    def chapter_at(self, offset: int) -> int:
        return bisect_right(self.book.chapter_starts, offset)

    @cached_property
    def people(self) -> list[str]:
        """Those who speak, in the order that they first do. No groups, and nobody unknown."""
        known = alias_map(self.cast)
        speakers = dict.fromkeys(line.speaker for line in self.lines)
        listed = {person.name for person in self.cast}
        return [name for name in speakers if name in listed or not is_group(name, known)]
