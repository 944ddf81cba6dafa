"""The whole text, cut into speech and narration, with nothing left out."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from fictional_voices.export.spoken_book import SpokenBook

_OPENING, _CLOSING = "\"'“‘«„_", "\"'”’»_"


class Stretch(NamedTuple):
    start: int
    end: int
    line: int | None  # None for narration


def stretches(spoken: SpokenBook) -> Iterator[Stretch]:
    """Speech has its quotation marks, and no stretch runs over the start of a chapter."""
    starts = spoken.book.chapter_starts
    for start, end, line in _speech_and_narration(spoken):
        inside = starts[spoken.chapter_at(start) : spoken.chapter_at(end - 1)]
        yield from (Stretch(a, b, line) for a, b in pairwise([start, *inside, end]) if a < b)


def _speech_and_narration(spoken: SpokenBook) -> Iterator[Stretch]:
    text, reached = spoken.book.text, 0
    parts = [(*part, n) for n, line in enumerate(spoken.lines) for part in line.parts]
    for (start, end, line), (following, *_) in pairwise([*parts, (len(text),)]):
        before, after = text[reached:start], text[end:following]
        start = reached + len(before.rstrip(_OPENING))
        yield Stretch(reached, start, None)
        reached = following - len(after.lstrip(_CLOSING))
        yield Stretch(start, reached, line)
    yield Stretch(reached, len(text), None)
