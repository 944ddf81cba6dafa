"""A book's text, less what is not the author's."""

from dataclasses import dataclass

from fictional_voices.corpus.source import MEGABYTE

BOOK_LIMIT = 20 * MEGABYTE  # War and Peace is 3 MB


@dataclass(frozen=True)
class Book:
    title: str
    text: str  # paragraphs are separated by blank lines
    chapter_starts: list[int]
