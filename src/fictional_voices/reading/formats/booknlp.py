"""Read BookNLP's output. Its speakers are predictions."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from pathlib import Path

import polars as pl

from fictional_voices.errors import VoicesError
from fictional_voices.fiction.chapters import equal_runs
from fictional_voices.fiction.character import UNKNOWN
from fictional_voices.fiction.excerpts import excerpt_columns
from fictional_voices.reading.columns import Columns
from fictional_voices.reading.source import read_text
from fictional_voices.reading.spoken_text import spoken_text
from fictional_voices.reading.text.headings import chapter_starts


def companions(path: Path) -> tuple[Path, Path]:
    """The mentions, which give the names; and the book, which gives the chapters."""
    return path.with_suffix(".entities"), path.with_suffix(".txt")


def read_booknlp(path: Path, columns: Columns) -> list[pl.DataFrame]:
    rows = _rows(path, ("char_id", "mention_phrase", "quote"))
    if not rows:
        raise VoicesError(f"{path}, line 2: no quotes")
    entities, book = companions(path)
    names = _names(entities, rows)
    quotes = pl.DataFrame(
        {
            "speaker": [names.get(who, UNKNOWN) for who, _, _ in rows],
            "text": [_untokenise(quote) for _, _, quote in rows],
        }
    ).with_columns(
        work=pl.lit(path.stem),
        predicted=True,
        # A bare "he" that BookNLP tied to nobody may be several people.
        character=~pl.col("speaker").str.contains(r"(?i)^Unnamed \d+ \((s?he|they|you|we|it)\)"),
    )
    text = read_text(book) if book.is_file() else ""
    spans = _align([quote for _, _, quote in rows], text)
    if not spans:
        return [equal_runs(quotes)]
    starts = chapter_starts(text)
    quotes = quotes.with_columns(
        excerpt_columns(text, [[span] for span in spans]),
        text=pl.Series([spoken_text(text[start:end]) for start, end in spans]),
        start=pl.Series([start for start, _ in spans]),
        end=pl.Series([end for _, end in spans]),
        chapter=pl.Series([bisect_right(starts, start) for start, _ in spans]),
        chapters=len(starts),
    )
    quotes = quotes.with_columns(pl.col("verbatim").str.strip_chars('"“” '))
    return [quotes if len(starts) > 1 else equal_runs(quotes)]


def _rows(path: Path, columns: tuple[str, ...]) -> list[tuple[str, ...]]:
    lines = [(n, line.split("\t")) for n, line in enumerate(read_text(path).split("\n"), 1)]
    (first, header), *body = [(n, cells) for n, cells in lines if "".join(cells).strip()]
    header = [name.strip().lower() for name in header]
    for column in columns:
        if column not in header:
            raise VoicesError(f"{path}, line {first}: no column '{column}'; is it BookNLP's?")
    for number, cells in body:
        if len(cells) < len(header):
            raise VoicesError(f"{path}, line {number}: {len(cells)} of {len(header)} cells")
    return [tuple(cells[header.index(column)] for column in columns) for _, cells in body]


def _names(entities: Path, quotes: list[tuple[str, ...]]) -> dict[str, str]:
    """Each character's most used proper name. Those who share one are one speaker."""
    mentions = _rows(entities, ("coref", "prop", "text")) if entities.is_file() else []
    proper = [(who, text) for who, kind, text in mentions if kind == "PROP"]
    pronoun = re.compile(r"(?i)(i|me|my|s?he|him|his|her|they|we|you|it)$")
    proper = proper or [(w, m) for w, m, _ in quotes if m[:1].isupper() and not pronoun.match(m)]
    used: dict[str, Counter[str]] = defaultdict(Counter)
    for who, text in proper:
        used[who][text] += 1
    names = {who: counts.most_common(1)[0][0] for who, counts in used.items() if who.isdigit()}
    names.setdefault("0", "Narrator")  # BookNLP's id for a first-person narrator
    for who, mention, _ in quotes:
        if who.isdigit():  # not -1 or None, which stand for nobody known
            names.setdefault(who, f"Unnamed {who} ({mention})")
    return names


def _align(quotes: list[str], text: str) -> list[tuple[int, int]]:
    """Where the quotes stand in the book, white space aside; empty unless all are found."""
    offsets = [i for i, letter in enumerate(text) if not letter.isspace()]
    dense, at, spans = "".join(text.split()), 0, []
    for quote in quotes:
        wanted = "".join(quote.split())
        start = dense.find(wanted, at)
        if start < 0 or not wanted:
            return []
        at = start + len(wanted)
        spans.append((offsets[start], offsets[at - 1] + 1))
    return spans


def _untokenise(quote: str) -> str:
    return spoken_text(re.sub(r" (?=[,.;:!?]|n['’]t\b|['’](?:s|d|m|ll|re|ve)\b)", "", quote))
