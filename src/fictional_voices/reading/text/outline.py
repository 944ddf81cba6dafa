"""A book from text whose markup says where its headings are."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from fictional_voices.fiction.book import Book
from fictional_voices.reading.text.gutenberg import body_span
from fictional_voices.reading.text.headings import CHAPTER, PART, UNNUMBERED, chapter_starts
from fictional_voices.reading.text.layout import with_blank_lines
from fictional_voices.reading.text.titles import APPARATUS

ENTRY = "\ue000"  # a private character, put in the text where each entry of the outline starts
_OWN_TEXT = 300  # letters; a heading with fewer under it is a title page's, or a part's


@dataclass(frozen=True)
class Entry:
    level: int
    title: str


def outlined_book(title: str, marked: str, entries: Sequence[Entry], exact: bool = False) -> Book:
    """With `exact`, the entries are known to be the chapters."""
    marked = re.sub(rf"{ENTRY}[\s{ENTRY}]*", lambda m: "\n\n" + ENTRY * m[0].count(ENTRY), marked)
    parts = with_blank_lines(re.sub(r"\n{3,}", "\n\n", marked).strip("\n") + "\n").split(ENTRY)
    whole = "".join(parts)
    start, end = body_span(whole)
    text, offsets = whole[start:end], list(accumulate(map(len, parts), initial=-start))[1:]
    placed = [
        (at, entry)
        for at, entry in zip(offsets, entries, strict=False)
        if 0 <= at < len(text.rstrip())
    ]
    starts = sorted({at for at, _ in placed} if exact else set(_chapters(placed, text)))
    if not exact and len(starts) <= len(own := chapter_starts(text)) / 2:
        starts = own  # the outline lists only its volumes, or nothing
    return Book(title, text, starts)


def _chapters(placed: list[tuple[int, Entry]], text: str) -> list[int]:
    named = [at for at, entry in placed if CHAPTER.match(entry.title) or CHAPTER.match(text, at)]
    if len(named) >= 2:
        return named + [at for at, entry in placed if UNNUMBERED.match(entry.title)]
    story = [(at, entry) for at, entry in placed if not APPARATUS.match(entry.title)]
    ends = [*(at for at, _ in placed[1:]), len(text)]
    own_text = {id(entry): text[at:end] for (at, entry), end in zip(placed, ends, strict=False)}
    return _within(story, own_text)


def _within(placed: list[tuple[int, Entry]], own_text: dict[int, str]) -> list[int]:
    """The outermost entries that are neither a title over the whole, nor parts."""
    groups: list[list[tuple[int, Entry]]] = []
    for at, entry in placed:
        if not groups or entry.level <= groups[-1][0][1].level:
            groups.append([])
        groups[-1].append((at, entry))

    def has_text(entry: Entry) -> bool:
        own = own_text[id(entry)].partition("\n")[2]
        return len(own) > _OWN_TEXT or bool(re.search(r"[a-z].*[.!?][\"'”’]?$", own, re.M))

    groups = [group for group in groups if any(has_text(entry) for _, entry in group)]
    parents = [group for group in groups if len(group) > 1]
    # A story in numbered sections, among others that have none, is still one chapter.
    are_parts = len(groups) == 1 or 2 * sum(not has_text(g[0][1]) for g in parents) > len(groups)
    starts = []
    for (at, entry), *inside in groups:
        is_part = are_parts or PART.match(entry.title)
        starts += (_within(inside, own_text) if is_part else []) or [at]
    return starts
