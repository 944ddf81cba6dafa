"""Find a book's own chapter headings.

Volumes, prefaces, contents lists and numbered sub-sections are not chapters. A book is
cut by the first style of heading that it uses throughout: "Chapter 4", then a bare
numeral, then "Part Two".
"""

import re
from dataclasses import dataclass
from itertools import pairwise

from fictional_voices.fiction.book import Span, paragraphs

_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
    "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_WORDS = {
    **{word: n for words in (_UNITS, _ORDINALS) for n, word in enumerate(words, 1)},
    **{word: 10 * n for n, word in enumerate(_TENS, 2)},
    **{word[:-1] + "ieth": 10 * n for n, word in enumerate(_TENS, 2)},
    "last": 0,
}
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1000}

_WORD = "|".join(sorted(_WORDS, key=len, reverse=True))
_SPELT = rf"(?:(?:{'|'.join(_TENS)})[- ])?(?:{_WORD})"
_NUMBER = rf"(?P<number>\d{{1,4}}|(?i:[ivxlcdm]{{1,15}}|{_SPELT}))\b"
# A title may follow the number, but "Chapter two was found" is a sentence.
_TITLE = r"(?=[ \t]*(?:$|[.:\]\u2013\u2014-])|[ \t]+[^a-z\s,])"
_STYLES = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        rf"(?:CHAPTER|Chapter|CHAP\.|Chap\.)\s+(?:(?i:the)\s+)?{_NUMBER}{_TITLE}",
        rf"(?![a-z]){_NUMBER}(?=\.?[ \t]*$|[.:][ \t]+[^a-z\s][^\n]{{0,80}}\Z)",
        rf"(?=[A-Z])(?i:stave|letter|part|book)\s+(?:(?i:the)\s+)?{_NUMBER}{_TITLE}",
    )
]
_UNNUMBERED = re.compile(r"(?=[A-Z])(?i:(?:the\s+)?(?:prologue|epilogue))" + _TITLE, re.MULTILINE)
_MARKUP = re.compile(r"[#*_ ]*")
_SENTENCE_END = re.compile(r"[a-z][^\n]*[.!?\u2014-][\"'\u201d\u2019]?\s*$", re.MULTILINE)


@dataclass(frozen=True)
class _Heading:
    start: int
    end: int
    number: int


def chapter_starts(text: str) -> list[int]:
    """The offset of each chapter heading, in order; empty for a book that has none."""
    blocks = paragraphs(text)
    for style in _STYLES:
        headings = _drop_contents(_headings(text, blocks, style), text)
        if style is not _STYLES[0]:
            headings = _in_sequence(headings)
        if len(headings) >= 2 or (headings and style is _STYLES[0]):
            framing = _framing(_headings(text, blocks, _UNNUMBERED), headings, text)
            return sorted(heading.start for heading in headings + framing)
    return []


def _headings(text: str, blocks: list[Span], style: re.Pattern[str]) -> list[_Heading]:
    found = []
    for start, end in blocks:
        start += len(_MARKUP.match(text, start, end)[0])  # type: ignore[index]
        block = text[start : min(end, start + 400)].rstrip("*_ ")
        match = style.match(block)
        # Several headings in one paragraph are a contents list.
        if match and not any(style.match(line.strip()) for line in block.split("\n")[1:]):
            found.append(_Heading(start, end, _value(match.groupdict().get("number") or "0")))
    return found


def _value(number: str) -> int:
    number = number.lower()
    if number.isdecimal():
        return int(number)
    words = re.split("[- ]", number)
    if words[0] in _WORDS:
        return sum(_WORDS[word] for word in words)
    digits = [_ROMAN.get(letter, 1) for letter in number]
    return sum(-a if a < b else a for a, b in pairwise([*digits, 0]))


def _has_body(heading: _Heading, until: int, text: str) -> bool:
    body = text[heading.end : until].strip()
    return until - heading.start > 300 or bool(_SENTENCE_END.search(body))


def _drop_contents(headings: list[_Heading], text: str) -> list[_Heading]:
    ends = [heading.start for heading in headings[1:]] + [len(text)]
    listed = [not _has_body(h, end, text) for h, end in zip(headings, ends, strict=False)]
    kept = []
    for i, heading in enumerate(headings):
        # A list's last entry is followed by the preface, and so seems to have a body.
        closes_list = (
            i > 0
            and listed[i - 1]
            and heading.number == headings[i - 1].number + 1
            and (i + 1 == len(headings) or headings[i + 1].number != heading.number + 1)
            and all(listed[max(0, i - 2) : i])
        )
        if not listed[i] and not closes_list:
            kept.append(heading)
    return kept


def _in_sequence(headings: list[_Heading]) -> list[_Heading]:
    """Bare numerals also date letters and number lists: keep the ones that count up."""
    kept: list[_Heading] = []
    for i, heading in enumerate(headings):
        last = kept[-1].number if kept else 0
        following = (later.number for later in headings[i + 1 : i + 20] if later.number <= 2)
        restarts = heading.number == 1 and next(following, None) == 2
        if restarts or heading.number == last + 1 or (kept and heading.number == last + 2):
            kept.append(heading)
    return kept


def _framing(found: list[_Heading], chapters: list[_Heading], text: str) -> list[_Heading]:
    """A prologue just before the first chapter, and an epilogue after the last."""
    before = [
        heading
        for heading in found
        if heading.start < chapters[0].start
        and "prologue" in text[heading.start : heading.start + 14].lower()
        and _has_body(heading, chapters[0].start, text)
        and not any(style.match(text[heading.end :].lstrip()[:200]) for style in _STYLES)
    ]
    return before[-1:] + [heading for heading in found if heading.start > chapters[-1].start][:1]
