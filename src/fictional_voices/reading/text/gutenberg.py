"""What Project Gutenberg puts around a book."""

import re

_START = re.compile(
    r"(?im)^(?:\*+ ?START OF (?:THE|THIS) PROJECT GUTENBERG|\*END\*THE SMALL PRINT).*\n"
)
_END = re.compile(
    r"(?im)^\W*(?:END OF (?:THE |THIS )?PROJECT GUTENBERG|THE FULL PROJECT GUTENBERG)"
)
_NOTES = re.compile(r"(?im)^[ \t\[]*(?:original )?transcriber.s notes?\b")


def body_span(text: str) -> tuple[int, int]:
    """What lies between Project Gutenberg's header and its closing notes and licence."""
    header = _START.search(text)
    start = header.end() if header else 0
    ends = (_END.search(text, start), _NOTES.search(text, max(start, len(text) * 4 // 5)))
    return start, min((end.start() for end in ends if end), default=len(text))
