"""Find a book's own chapter headings.

Volumes, prefaces, contents lists and numbered sub-sections are not chapters. A book is cut
by the first style of heading that it uses throughout: "Chapter 4", a bare numeral, a numeral
with a title or after some word, "Part Two", and last of all titles alone.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from fictional_voices.fiction.book import Span, paragraphs
from fictional_voices.reading.text.numbering import NUMBER, number_value
from fictional_voices.reading.text.titles import title_starts

# A title may follow the number, but "Chapter two was found" is a sentence.
_TITLE = r"(?=(?<=\d)[A-Z]|[ \t]*(?:$|[.:\]–—-])|[ \t]+[^a-z\s,])"
# The rest of a short paragraph, in which no second sentence begins
_SHORT_TITLE = (
    r"[ \t]*[.:)–—-]*[ \t]*[^a-z\s,;?!'’.:)–—-](?:(?![.!?][\"”’']? +\w+ [a-z]+ [a-z]).){1,140}\Z"
)
_LARGER = r"(?i:volume|vol\.?|part|book)"
CHAPTER = re.compile(
    rf"(?:CHAPTER|Chapter|CHAP|Chap)[.,]?\s*(?:(?i:the)\s+)?{NUMBER}{_TITLE}"
    rf"|(?=[A-Z])(?i:(?:the\s+)?(?:last|\w+(?:st|nd|rd|th))\s+chapter){_TITLE}",
    re.M,
)
PART = re.compile(rf"(?=[A-Z]){_LARGER}\s+(?:(?i:the)\s+)?{NUMBER}{_TITLE}", re.M)
UNNUMBERED = re.compile(
    r"(?=[A-Z])(?i:(?:the\s+)?(?:prologue|epilogue|conclusion|postscript|l.envoi|last\s+chapter))"
    + _TITLE,
    re.M,
)
# "IV", or "4. The Title"
_NUMERAL = re.compile(rf"(?![a-z]){NUMBER}(?=\.?[ \t]*$|[.:][ \t]+[^a-z\s][^\n]{{0,80}}\Z)", re.M)
# "04 The Title", or "ADVENTURE IV. THE TITLE"
_TITLED = re.compile(
    rf"(?![a-z])(?:(?!{_LARGER} )[A-Z]\w+ (?:(?i:the) )?)?(?![a-z]){NUMBER}(?={_SHORT_TITLE})", re.S
)
# "Stave Four"
_NAMED = re.compile(rf"(?!{_LARGER} )[A-Z]\w+ +(?:(?i:the) )?{NUMBER}{_TITLE}", re.M)
_PART = re.compile(PART.pattern.replace(_LARGER, "(?i:part|book)"), re.M)
# "[4]"
_FRAMED = re.compile(rf"[\[(~—–-]+ ?{NUMBER}\.? ?[\])~—–-]+$", re.M)
_STYLES = (CHAPTER, _NUMERAL, _FRAMED, _TITLED, _NAMED, _PART)
_MARKUP = re.compile(r"[#*_ ]*")
_SENTENCE_END = re.compile(r"[a-z][^\n]*[.!?—-][\"'”’]?\s*$", re.MULTILINE)
_PREFACE = 5000  # letters
_LONGEST = 0.6  # of the book; with a longer chapter, the style is not used throughout


@dataclass(frozen=True)
class _Heading:
    start: int
    end: int
    number: int


def chapter_starts(text: str) -> list[int]:
    """The offset of each chapter heading, in order; empty for a book that has none."""
    tried = []
    for starts in filter(None, _by_each_style(text, paragraphs(text))):
        if max(b - a for a, b in pairwise([0, *starts, len(text)])) <= _LONGEST * len(text):
            return starts
        tried.append(starts)
    return next(iter(tried), [])


def _by_each_style(text: str, blocks: list[Span]) -> Iterator[list[int]]:
    for style in _STYLES:
        headings = _drop_contents(_headings(text, blocks, style), text)
        if style is _NAMED:  # one word throughout, or dates would do
            words = Counter(text[heading.start : heading.start + 4] for heading in headings)
            headings = [h for h in headings if text.startswith(words.most_common(1)[0][0], h.start)]
        if style is not CHAPTER:
            headings = _in_sequence(headings)
        # Stanzas and lists are numbered too, but seldom from near the start of the book.
        from_the_start = len(headings) >= 2 and headings[0].start < max(len(text) / 4, _PREFACE)
        if from_the_start or (headings and style is CHAPTER):
            framing = _framing(_headings(text, blocks, UNNUMBERED), headings, text)
            yield sorted({heading.start for heading in headings + framing})
            if style is CHAPTER and len(headings) > 1:  # the word leaves no doubt
                return
    yield title_starts(text, blocks)


def _headings(text: str, blocks: list[Span], style: re.Pattern[str]) -> list[_Heading]:
    found = []
    for start, end in blocks:
        start += len(_MARKUP.match(text, start, end)[0])  # type: ignore[index]
        block = text[start : min(end, start + 400)].rstrip("*_ ")
        match = style.match(block)
        # Several headings in one paragraph are a contents list.
        if match and not any(style.match(line.strip()) for line in block.split("\n")[1:]):
            found.append(_Heading(start, end, number_value(match.groupdict().get("number") or "0")))
    return found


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
    # Directly under the last chapter's number, "Conclusion" is its title.
    after = (
        h for h in found if h.start > chapters[-1].end and _has_body(chapters[-1], h.start, text)
    )
    # A letter in the last chapter may have a postscript too, but not as a heading in capitals.
    closing = [
        h for h in after if not text.startswith("Postscript", h.start) and h.end - h.start < 100
    ]
    return before[-1:] + closing[:1]
