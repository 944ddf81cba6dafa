"""Read a plain-text book."""

import re
from pathlib import Path

from fictional_voices.fiction.book import Book
from fictional_voices.reading.columns import Columns
from fictional_voices.reading.source import read_prose
from fictional_voices.reading.text.gutenberg import body_span
from fictional_voices.reading.text.headings import chapter_starts
from fictional_voices.reading.text.layout import with_blank_lines


def read_plain(path: Path, columns: Columns) -> Book:
    whole = read_prose(path)
    title = re.search(r"(?m)^Title: +(.+)", whole[:5000])
    start, end = body_span(whole)
    # The header is blanked, not cut, so that offsets are still those of the file.
    text = re.sub(".", " ", whole[:start]) + with_blank_lines(whole[start:end])
    return Book(title[1].strip() if title else path.stem, text, chapter_starts(text))
