"""Tell a play or a transcript from a novel, and read its speeches."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator

import polars as pl

from fictional_voices.fiction.book import Book, paragraphs
from fictional_voices.fiction.notes import add_note
from fictional_voices.reading.speeches import Scene, Speech, script_table
from fictional_voices.reading.text.cues import (
    DIVISION,
    SLUG,
    Cue,
    TextLine,
    find_cues,
    recurring,
    text_lines,
)

_DIRECTION = re.compile(
    r"_?(?:(?:Re-e|E)nter [A-Zat]|Exit\b|Exeunt\b|SCENE\b|CURTAIN\b)|_[^_]*_\W*$|[^a-z]*$"
)
_TALK = re.compile(r"""^[—–]|^--|[,.?!]["”’'](?: |$)""", re.M)  # as a novel marks it
_TAG = re.compile(r"""[,?!]["”’']\s+(?:[\w.]+\s+){0,2}(?:said|says|asked|asks)\b""")
_EXIT = re.compile(r"(?:^|  +)_?(?:Exit|Exeunt)\b[^.]*\._?$")


def read_script(work: str, book: Book) -> pl.DataFrame | None:
    """None for a novel, even one with a scene set out as a play."""
    blocks, lines = paragraphs(book.text), list(text_lines(book.text))
    cues = _without_front_matter(lines, find_cues(lines))
    regular = [lines[i].start for i in recurring(cues)]
    if len(regular) <= len(blocks) / 10:
        return None
    # A speech may quote someone too, so only the paragraphs that have no name count.
    named = sorted(lines[i].start for i in cues)
    unnamed = (b for b in blocks if bisect_left(named, b[0]) == bisect_left(named, b[1]))
    talk = {block for block in unnamed if _TALK.search(book.text, *block)}
    narrated = sum(block in talk or bool(_TAG.search(book.text, *block)) for block in blocks)
    quoting = sum(bool(_TALK.search(book.text, *block)) for block in blocks)
    first = blocks[0][0] if blocks else 0
    tenths = {10 * (start - first) // (len(book.text) - first) for start in regular}
    is_script = (
        len({cue.name for cue in recurring(cues).values()}) > 1
        and len(regular) > max(2 * narrated, len(cues) / 2)
        and quoting <= max(0.7 * len(cues), 1)
        and len(tenths) >= min(5, len(regular) / 3)
    )
    if not is_script:
        return None
    nameless = Counter[str]()
    speeches = list(_speeches(book, lines, cues, nameless))
    for speech in speeches:
        speech.lines[:] = (_EXIT.sub("", line) for line in speech.lines)
    quotes = script_table(work, book.title, speeches)
    for fate, count in nameless.items():
        quotes = add_note(quotes, f"Paragraphs with no name, {fate}: {count:,}.")
    return quotes


def _without_front_matter(lines: list[TextLine], cues: dict[int, Cue]) -> dict[int, Cue]:
    """A title and a list of the characters look like speeches, but nobody speaks twice in them."""
    first = next((i for i, line in enumerate(lines) if DIVISION.match(line.text)), 0)
    before = {i: cue for i, cue in cues.items() if i < first}
    first = first if before and not recurring(before) else min(recurring(cues), default=0)
    return {i: cue for i, cue in cues.items() if i >= first or (cue.rest and not before)}


def _speeches(
    book: Book, lines: list[TextLine], cues: dict[int, Cue], unnamed: Counter[str]
) -> Iterator[Speech]:
    is_screenplay = any(SLUG.match(line.text) for line in lines)
    divided = any(DIVISION.match(line.text) for line in lines)
    scene, speech, indent = Scene(0, ""), None, 0
    for i, line in enumerate(lines):
        chapter = 0 if divided else bisect_right(book.chapter_starts, line.start)
        if DIVISION.match(line.text) or chapter > scene.number:
            scene, speech = Scene(scene.number + 1, line.text[:60].strip("_. ")), None
        if i in cues:
            yield (speech := Speech(scene, cues[i].name, [cues[i].rest]))
            indent = line.indent
        elif speech and all(said[:1] in "[(" for said in speech.lines):
            speech.lines.append(line.text)
            indent = line.indent
        elif speech and line.opens and line.text[0] not in "[(":
            # A paragraph with no name goes on with the speech, unless it is set as action is.
            whole = book.text[line.start : line.start + 2000].partition("\n\n")[0]
            if is_screenplay or abs(line.indent - indent) > 4 or _DIRECTION.match(whole):
                speech = None
                unnamed["left out as directions"] += 1
            else:
                unnamed["joined to the speech before"] += 1
                speech.lines.append(line.text)
        elif speech and line.indent < indent + 25:  # a direction may be set far to the right
            speech.lines.append(line.text)
