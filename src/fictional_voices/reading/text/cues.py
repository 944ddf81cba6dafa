"""The lines of a text that open with a speaker's name, as a script's do."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from fictional_voices.fiction.book import paragraphs
from fictional_voices.fiction.names import TITLES
from fictional_voices.reading.text.numbering import NUMBER

_WORD = r"(?:[^\W\d_a-z](?:[^\W_]|['’-])*|\d\w{0,3})"
_TITLE = rf"(?:(?i:{'|'.join(sorted(t for t in TITLES if len(t) <= 4))}|st)|[A-Z])\. "
_NAME = rf"(?:{_TITLE})?{_WORD}(?: (?:(?:and|of|the|de|&) )?(?:{_TITLE})?{_WORD}){{0,3}}"
_TIME = r"(?:[\[(]?\d+:\d\d[\d:.]*[\])]? *)?"
_CUE = rf"{_TIME}_?(?P<name>{_NAME})\.?_?(?: *[(\[][^)\]]{{1,80}}[)\]])*"
_FORMS = [
    re.compile(_CUE + after)
    for after in (
        r"_?:_?(?: +|$)",  # NAME: line
        r"(?:(?<=[._)\]])|\.)_?(?: +|$)(?<![^\W_] )",  # NAME. line
        rf"[.:]?_? *{_TIME}$",  # a name on its own line
    )
]
SLUG = re.compile(r"(?:\d+\w? +)?(?:INT|EXT|I/E)[./ ]")
DIVISION = re.compile(
    rf"{SLUG.pattern}|_?(?:ACT|Act|SCENE|Scene|EPISODE|Episode)\s+(?:(?i:the) )?{NUMBER}(?! [a-z])"
    r"|(?i:(?:the )?(?:first|second|third|fourth|fifth) act)\W*$"
)
_NO_NAME = re.compile(
    r"(?i)_?(?:enter|exit|exeunt|scene|curtain|chapter|fade|cut|dissolve|the end|end of)\b"
)


@dataclass(frozen=True)
class TextLine:
    text: str
    start: int
    indent: int
    opens: bool  # a paragraph


@dataclass(frozen=True)
class Cue:
    name: str
    rest: str  # of its line


def text_lines(text: str) -> Iterator[TextLine]:
    for start, end in paragraphs(text):
        for n, line in enumerate(re.finditer(r"\S.*", text[start:end])):
            at = start + line.start()
            yield TextLine(line[0].rstrip(), at, at - text.rfind("\n", 0, at) - 1, n == 0)


def find_cues(lines: list[TextLine]) -> dict[int, Cue]:
    """By line, in the form that the text uses most."""
    return max((_in_form(lines, form) for form in _FORMS), key=lambda cues: len(recurring(cues)))


def recurring(cues: dict[int, Cue]) -> dict[int, Cue]:
    uses = Counter(cue.name.casefold() for cue in cues.values())
    return {i: cue for i, cue in cues.items() if uses[cue.name.casefold()] > 1}


def _in_form(lines: list[TextLine], form: re.Pattern[str]) -> dict[int, Cue]:
    cues = {
        i: Cue(match["name"], line.text[match.end() :])
        for i, line in enumerate(lines)
        if (match := form.match(line.text))
        and not re.fullmatch(r"(?i)mrs?|dr|st|\d+|\w", match["name"])
        and not (DIVISION.match(line.text) or _NO_NAME.match(line.text))
    }
    capitals = {
        i: cue
        for i, cue in cues.items()
        if sum(map(str.islower, cue.name)) < 2 < len(cue.name) + cue.name.isupper()
    }
    if 2 * len(capitals) > len(cues):
        return capitals
    # Without capitals a short sentence looks like a name, so the layout must agree too.
    opening = {i: cue for i, cue in cues.items() if lines[i].opens}
    usual = {
        cue.name
        for cue in (opening if len(opening) > 0.9 * len(cues) else recurring(cues)).values()
    }
    cues = opening | {
        i: cue
        for i, cue in cues.items()
        if cue.name in usual and not lines[i - 1].text[-1].isalpha()
    }
    kept: dict[int, Cue] = {}
    for i, cue in sorted(cues.items()):
        if i - 1 not in kept or kept[i - 1].rest:  # what follows a bare name is its speech
            kept[i] = cue
    regular = {cue.name for cue in recurring(kept).values()}
    return {
        i: cue
        for i, cue in kept.items()
        if cue.name in regular or cue.rest or form is not _FORMS[1]
    }
