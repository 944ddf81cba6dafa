"""Read a plain-text book."""

import re
from pathlib import Path

from fictional_voices.fiction.book import Book
from fictional_voices.reading.headings import chapter_starts
from fictional_voices.reading.source import BOOK_LIMIT, read_text

_START = re.compile(
    r"(?im)^(?:\*+ ?START OF (?:THE|THIS) PROJECT GUTENBERG|\*END\*THE SMALL PRINT).*\n"
)
_END = re.compile(
    r"(?im)^\W*(?:END OF (?:THE |THIS )?PROJECT GUTENBERG|THE FULL PROJECT GUTENBERG)"
)
_NOTES = re.compile(r"(?im)^[ \t\[]*(?:original )?transcriber.s notes?\b")


def read_plain(path: Path) -> Book:
    whole = read_text(path, BOOK_LIMIT)
    title = re.search(r"(?m)^Title: +(.+)", whole[:5000])
    start, end = body_span(whole)
    # The header is blanked, not cut, so that offsets are still those of the file.
    text = re.sub(".", " ", whole[:start]) + _with_blank_lines(whole[start:end])
    return Book(title[1].strip() if title else path.stem, text, chapter_starts(text))


def body_span(text: str) -> tuple[int, int]:
    """What lies between Project Gutenberg's header and its closing notes and licence."""
    header = _START.search(text)
    start = header.end() if header else 0
    ends = (_END.search(text, start), _NOTES.search(text, max(start, len(text) * 4 // 5)))
    return start, min((end.start() for end in ends if end), default=len(text))


def _with_blank_lines(text: str) -> str:
    """Word processors save a paragraph a line, and typescripts indent; neither leaves a gap."""
    lines = [line for line in text.split("\n") if line.strip()]
    if len(re.findall(r"\n[^\S\n]*\n(?=[^\n]*\S)", text)) > len(lines) / 12:
        return text
    if max(map(len, lines), default=0) > 120:
        return "\n\n".join(lines)
    return re.sub(r"\n(?=[ \t]+\S)", "\n\n", text)
