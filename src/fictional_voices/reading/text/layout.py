"""Find a text's paragraphs however it was laid out, and put a blank line between each two.

The text shows its own layout: where a sentence plainly runs on, a line end is a mere wrap, and
the gap, indent and length there are what a wrap looks like in this book.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

_LINE = re.compile(r"(?m)^[^\S\n]*\S.*")
_STOP = re.compile(r"""[.!?…:—–-][\"'”’_*)\]]*$|[\"”]$""")
_OPENS_QUOTE = re.compile(r"""[_*]?[\"“‘']""")


@dataclass(frozen=True)
class _LineEnd:
    line: str
    following: str
    gap: int  # in blank lines
    indent: int  # of the following line
    reach: int  # the line's length, had the next word been put on it

    @property
    def stops(self) -> bool:
        return bool(_STOP.search(self.line[-8:])) and not self.following[0].islower()

    @property
    def runs_on(self) -> bool:
        return self.following[0].islower() and (self.line[-1].isalpha() or self.line[-1] in ",;")

    @property
    def turns(self) -> bool:
        return self.stops and bool(_OPENS_QUOTE.match(self.following))


def with_blank_lines(text: str) -> str:
    """A text that already has them is unchanged, so that offsets are those of the file."""
    lines = list(_LINE.finditer(text))
    ends = [_line_end(text, line, following) for line, following in pairwise(lines)]
    wraps = [end for end in ends if end.runs_on]
    gap, indent, width = 0, 0, None
    if len(wraps) > len(ends) / 20:
        gap, indent = _usual(end.gap for end in wraps), _usual(end.indent for end in wraps)
        width = sorted(end.reach for end in wraps)[len(wraps) // 20] - 1

    def has_room(end: _LineEnd) -> bool:
        return width is None or end.reach <= width

    # These surely end a paragraph; in a text with no dialogue and few gaps, the stops will do.
    sure = [end for end in ends if end.turns and has_room(end)]
    if len(sure) < 3 and sum(end.gap > gap for end in ends) < len(ends) / 4:
        sure = [end for end in ends if end.stops and has_room(end)]
    unmarked = [end for end in sure if end.gap <= gap]
    by_gaps = len(unmarked) <= len(sure) / 10
    if by_gaps and gap == 0:
        return text
    by_indents = sum(end.indent != indent for end in unmarked) > 0.8 * len(unmarked)

    def ends_paragraph(end: _LineEnd) -> bool:
        if end.gap > gap or by_gaps:
            return end.gap > gap
        if width is None:
            return not end.runs_on
        # A short line with no stop is a heading, and stands alone.
        is_heading = (end.reach < width / 2 and not end.runs_on) or (
            end.stops and len(end.following) < 0.7 * width and end.following.rstrip()[-1].isalnum()
        )
        if by_indents:
            return end.indent != indent or is_heading
        return end.turns or (end.stops and has_room(end)) or is_heading

    # A wider gap is kept, since it may be all that marks a title.
    breaks = ("\n" * (max(end.gap - gap, 1) + 1) if ends_paragraph(end) else "\n" for end in ends)
    return "".join(
        line[0].rstrip() + after for line, after in zip(lines, [*breaks, "\n"], strict=False)
    )


def _line_end(text: str, line: re.Match[str], following: re.Match[str]) -> _LineEnd:
    this, then = line[0].expandtabs(4).rstrip(), following[0].expandtabs(4)
    gap = text.count("\n", line.end(), following.start()) - 1
    reach = len(this) + 1 + len(then.split(maxsplit=1)[0])
    return _LineEnd(this.lstrip(), then.lstrip(), gap, len(then) - len(then.lstrip()), reach)


def _usual(values: Iterable[int]) -> int:
    return Counter(values).most_common(1)[0][0]
