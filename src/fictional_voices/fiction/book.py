"""A book as running text, with its chapters and quotes as places in that text."""

import re
from bisect import bisect_left
from dataclasses import dataclass

Span = tuple[int, int]  # a start and an end, in characters
Quote = list[Span]  # its sub-quotations, without the narration between them

_PARAGRAPH = re.compile(r"\S[^\n]*(?:\n[^\S\n]*\S[^\n]*)*")


@dataclass(frozen=True)
class Chapter:
    start: int
    heading: str


@dataclass(frozen=True)
class Book:
    title: str
    text: str  # paragraphs are separated by blank lines
    chapter_starts: list[int]

    @property
    def chapters(self) -> list[Chapter]:
        firsts = (self.text[start : start + 60] for start in self.chapter_starts)
        return list(map(Chapter, self.chapter_starts, (text.split("\n")[0] for text in firsts)))


def paragraphs(text: str) -> list[Span]:
    """The spans of the runs of lines between blank lines."""
    return [match.span() for match in _PARAGRAPH.finditer(text)]


def clean_text(text: str) -> str:
    """The protocol's only changes: line breaks become spaces, and italics marks go."""
    return text.replace("\n", " ").replace("_", "")


def quote_text(text: str, quote: Quote) -> str:
    return " ".join(clean_text(" ".join(text[start:end] for start, end in quote)).split())


def whole_span(quote: Quote) -> Span:
    return quote[0][0], quote[-1][1]


def with_parts(spans: list[Span], found: list[Quote]) -> list[Quote]:
    """Each span as a quote, in the parts that were found there if they reach both its ends."""
    whole, parts = {whole_span(q): q for q in found}, [part for q in found for part in q]
    quotes = []
    for start, end in spans:
        inside = whole.get((start, end)) or [
            (max(a, start), min(b, end)) for a, b in parts if a < end and start < b
        ]
        quotes.append(inside if inside and whole_span(inside) == (start, end) else [(start, end)])
    return quotes


def overlaps(span: Span, ordered: list[Span]) -> bool:
    at = bisect_left(ordered, (span[1],))
    return at > 0 and ordered[at - 1][1] > span[0]
