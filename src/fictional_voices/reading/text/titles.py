"""Chapters that have titles and no numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from fictional_voices.fiction.book import Span

# What a book holds besides its story, by the title that it is given.
APPARATUS = re.compile(
    r"(?i)\W*((table of )?contents|(author.s |translator.s )?(preface|note)s?|foreword|afterword"
    r"|dedication|epigraph|(half.?)?title ?page|cover|(un)?copyright.*|imprint|colophon|appendix.*"
    r"|acknowledge?ments?|about the .*|also by .*"
    r"|praise for .*|.*newsletter.*|(reading|discussion) .*(guide|questions)"
    r"|(end|foot) ?notes|glossary|index|the end|finis"
    r"|(list of )?illustrations|.*project gutenberg.*|dramatis person.*)\W*$"
)
_LONGEST_TITLE, _SHORTEST_CHAPTER = 90, 300  # letters


def title_starts(text: str, blocks: list[Span]) -> list[int]:
    """The short lines that its contents list, or else those that are set alike all through it."""
    found = [
        (start, end, text.count("\n", before[1], start) if before[1] else 0)
        for before, (start, end) in pairwise([(0, 0), *blocks])
        if end - start <= _LONGEST_TITLE and _is_title(text[start:end], text[slice(*before)])
    ]
    opening = text[: max(3000, len(text) // 30)]
    listed = {_plain(line[0]): line.start() for line in [*re.finditer(".+", opening)][::-1]}
    styles = defaultdict[object, list[int]](list)
    for start, end, gap in found:
        title = text[start:end]
        if not APPARATUS.match(title):
            # The very first has no gap before it to be known by.
            for is_set_off in (gap > 2,) if start > _SHORTEST_CHAPTER else (True, False):
                styles[title.isupper(), is_set_off].append(start)
            if listed.get(_plain(title), start) < start:
                styles["listed"].append(start)
    for style, starts in styles.items():
        styles[style] = list(_one_of_each_run(starts, len(text)))

    # Those set off by a wide gap are surer, and so are those in capitals.
    for style in ("listed", (True, True), (False, True), (True, False), (False, False)):
        starts = styles[style]
        sizes = [b - a for a, b in pairwise([*starts, len(text)])]
        if len(starts) > 2 and starts[0] < len(text) / 5 and max(sizes) < len(text) / 2:
            return starts
    return []


def _one_of_each_run(starts: list[int], end: int) -> Iterator[int]:
    """A title page leads to the first title; later, an epigraph and its source follow one."""
    first = None
    for start, following in pairwise([*starts, end]):
        first = start if first is None else first
        if following - start > _SHORTEST_CHAPTER:
            yield start if first == starts[0] else first
            first = None


def _is_title(line: str, before: str) -> bool:
    words = re.findall(r"[^\W\d_][\w'’]*", line)
    # After a comma or a colon it is a signature or a notice.
    if not words or re.search(r"[,;:]_?$", before[-2:]) or re.search(r"[,;:—-]\W?$|^\[", line):
        return False
    if line.isupper():
        return not re.search(r"^\W*\w+!\W$|\?[\"”’']$", line)  # a shout
    is_sentence = re.search(r"[.!?\"”’']_?$", line)
    return line.lstrip("_")[0].isupper() and not is_sentence and len(words) <= 10


def _plain(line: str) -> str:
    return "".join(filter(str.isalpha, line)).casefold()
