"""The book as a page, coloured by speaker, that leads from one doubtful line to the next."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from fictional_voices.fiction.book import Book, Quote
from fictional_voices.report.page import render
from fictional_voices.storage.files import write_text

DOUBTFUL = 0.6
_COLOURS = 10  # the rest share a grey; every line also carries its speaker's name
_LISTED = 40
_MARKS = "\"'“”‘’"

Piece = dict[str, Any]


def write_book(book: Book, quotes: Sequence[Quote], table: pl.DataFrame, path: Path) -> None:
    speakers = (
        table.group_by("speaker").len().sort("len", "speaker", descending=[True, False]).rows()
    )
    colour = {name: min(i, _COLOURS) for i, (name, _) in enumerate(speakers)}
    lines = table.select("speaker", "confidence", "text", "changed_from").to_dicts()
    for row, (line, quote) in enumerate(
        zip(lines, quotes, strict=True), 2
    ):  # as a spreadsheet numbers them
        line |= {
            "row": row,
            "start": quote[0][0],
            "colour": colour[line["speaker"]],
            "doubtful": line["confidence"] < DOUBTFUL,
        }
    doubtful = [line for line in lines if line["doubtful"]]
    for line, following in zip(doubtful, [*doubtful[1:], None], strict=False):
        line["next"] = following["row"] if following else None
    page = render(
        "book.html",
        title=book.title,
        speakers=[(name, quotes, colour[name]) for name, quotes in speakers],
        doubtful=doubtful,
        changed=[line for line in lines if line["changed_from"]],
        worst=sorted(doubtful, key=lambda line: line["confidence"])[:_LISTED],
        threshold=DOUBTFUL,
        chapters=[chapter.heading for chapter in book.chapters],
        paragraphs=_paragraphs(book.text, book.chapter_starts, quotes, lines),
    )
    write_text(path, page)


def _paragraphs(
    text: str,
    chapter_starts: Sequence[int],
    quotes: Sequence[Quote],
    lines: list[Piece],
) -> Iterator[tuple[int | None, list[Piece]]]:
    """Each paragraph's pieces, and the chapter that it heads, if any."""
    cuts: list[tuple[int, int, Piece | None, bool]] = []
    at, starts = 0, {start for quote in quotes for start, _ in quote}
    for quote, line in zip(quotes, lines, strict=True):
        for start, end in quote:
            last = end == quote[-1][1]
            start -= start > at and text[start - 1] in _MARKS
            end += text[end : end + 1] in list(_MARKS) and end not in starts
            cuts += [(at, start, None, False), (start, end, line, last)]
            at = end
    cuts.append((at, len(text), None, False))
    heads = {start: n for n, start in enumerate(chapter_starts, 1)}
    pieces: list[Piece] = []
    chapter = None
    for start, end, spoken, last in cuts:
        parts = re.split(r"(\n\s*\n[\s#*]*)", text[start:end])
        for i, part in enumerate(parts):
            if i % 2:
                yield chapter, pieces
                pieces, chapter = [], None
            elif part:
                chapter = chapter or heads.get(start + len(part) - len(part.lstrip()))
                label = last and i == len(parts) - 1
                pieces.append({"text": part.replace("_", ""), "line": spoken, "label": label})
            start += len(part)
    yield chapter, pieces
