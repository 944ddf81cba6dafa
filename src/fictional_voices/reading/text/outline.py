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
    length = len(text.rstrip())
    placed = [(at, entry) for at, entry in zip(offsets, entries, strict=False) if 0 <= at < length]
    starts = sorted({at for at, _ in placed} if exact else set(_chapters(placed, text)))
    own = [] if exact else chapter_starts(text)
    # The outline may list only the volumes, or nothing, or miss a heading that was merely bold.
    if len(starts) <= len(own) / 2 or set(starts) < set(own):
        starts = own
    return Book(title, text, starts)


def _chapters(placed: list[tuple[int, Entry]], text: str) -> list[int]:
    named = [at for at, entry in placed if CHAPTER.match(entry.title) or CHAPTER.match(text, at)]
    if len(named) >= 2:
        return named + [at for at, entry in placed if UNNUMBERED.match(entry.title)]
    told = [n for n, (_, entry) in enumerate(placed) if not APPARATUS.match(entry.title)]
    # In the midst of the story, "Notes" is a chapter; but the first entry may be the book's title.
    midst = range(told[1], told[-1]) if len(told) > 1 else ()
    story = [entry for n, entry in enumerate(placed) if n in told or n in midst]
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
        own = own_text[id(entry)].partition("\n")[2] if entry.title else own_text[id(entry)]
        return len(own) > _OWN_TEXT or bool(re.search(r"[a-z].*[.!?][\"'”’]?$", own, re.M))

    groups = [group for group in groups if any(has_text(entry) for _, entry in group)]
    parents = [group for group in groups if len(group) > 1]
    # A story in numbered sections, among others that have none, is still one chapter.
    are_bare = 2 * sum(not has_text(group[0][1]) for group in parents) > len(groups)
    # Parts are few and hold many chapters; chapters are many and hold few scenes.
    are_parts = len(groups) == 1 or (are_bare and len(groups) ** 2 <= sum(map(len, groups)))
    starts = []
    for (at, entry), *inside in groups:
        is_part = are_parts or PART.match(entry.title)
        starts += (_within(inside, own_text) if is_part else []) or [at]
    return starts
