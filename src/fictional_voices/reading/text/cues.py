"""The lines of a text that open with a speaker's name, as a script's do."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from fictional_voices.fiction.book import paragraphs
from fictional_voices.fiction.names import TITLES
from fictional_voices.reading.text.numbering import NUMBER

_WORD = r"(?:[^\W\d_a-z](?:[^\W_]|['’-])*|#?\d\w{0,3})"
_SHORT = "|".join(sorted(title for title in TITLES if len(title) <= 4))
_RANKS = "st|capt|col|gen|maj|lieut|lt|sergt|sgt|gov|prof"
# These end in a stop that does not end the name, as does any word in "HON. JOHN".
_TITLE = rf"(?:(?:(?i:{_SHORT}|{_RANKS})|[B-PR-Z]|\d|[A-Z]{{2,6}}(?=\. [A-Z]{{2,}}[.:]))\. )+"
_LINK = r"(?:and|of|the|de|v[ao]n(?: der)?|&) "
_NAME = rf"(?:{_TITLE})?(?:v[ao]n (?:der )?)?{_WORD}(?: (?:{_LINK})?(?:{_TITLE})?{_WORD}){{0,3}}"
_TIME = r"(?:[\[(]?\d+:\d\d[\d:.]*[\])]? *)?"
_CUE = rf"{_TIME}_?(?P<name>{_NAME})\.?_?(?: *[(\[][^)\]]{{1,80}}[)\]])*"
_FORMS = [
    re.compile(_CUE + after)
    for after in (
        r"(?:_?:_?(?:\s+|$)|\t)",  # NAME: line
        r"(?:(?:(?<=[._)\]])|\.)_?(?:\s+|$)(?<![^\W_] )|(?<=[A-Z.]) +(?=[(\[]))",  # NAME. line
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
        and not re.fullmatch(r"(?i:mrs?|dr|st)|\d+|[^\WQA]", match["name"])
        and not (DIVISION.match(line.text) or _NO_NAME.match(line.text))
    }
    capitals = {
        i: cue for i, cue in cues.items() if re.sub(r"\b(and|Ma?c|de)", "", cue.name).isupper()
    }
    cues = capitals if 2 * len(capitals) > len(cues) else _by_layout(cues, lines)
    regular = recurring(cues)
    shapes = {_shape(cue, lines[i]) for i, cue in regular.items()}
    people = {cue.name for i, cue in cues.items() if not _may_be_place(i, cue, lines)}
    # Someone who speaks once must be set as the others are.
    return {
        i: cue
        for i, cue in cues.items()
        if cue.name in people and (i in regular or _shape(cue, lines[i]) in shapes)
    }


def _by_layout(cues: dict[int, Cue], lines: list[TextLine]) -> dict[int, Cue]:
    """Without capitals a short sentence looks like a name, so its place must agree too."""
    opening = {i: cue for i, cue in cues.items() if lines[i].opens}
    surest = opening if len(opening) > 0.9 * len(cues) else recurring(cues)
    usual = {cue.name for cue in surest.values()}
    kept: dict[int, Cue] = {}
    for i, cue in cues.items():
        fits = i in opening or (cue.name in usual and not lines[i - 1].text[-1].isalpha())
        if fits and (i - 1 not in kept or kept[i - 1].rest):  # a bare name's speech follows it
            kept[i] = cue
    return kept


def _shape(cue: Cue, line: TextLine) -> tuple[bool, bool]:
    return bool(cue.rest), not cue.rest and line.text.endswith(".")


def _may_be_place(i: int, cue: Cue, lines: list[TextLine]) -> bool:
    """As "Verona." is, under a scene's heading."""
    follows_heading = i > 0 and bool(re.match(r"(?i)(act \w+\W+)?scene\b", lines[i - 1].text))
    return follows_heading and not cue.name.isupper()
