"""A quote as a scholar would quote it, and the passage that it stands in."""

import re
from collections.abc import Iterable

import polars as pl

from fictional_voices.fiction.book import Quote, whole_span

OMISSION = " […] "
_AROUND = 300  # letters on each side


def with_omissions(pieces: Iterable[str]) -> str:
    return OMISSION.join(" ".join(p.split()) for p in pieces if any(map(str.isalnum, p)))


def excerpt_columns(text: str, quotes: list[Quote]) -> list[pl.Series]:
    """`verbatim` and `passage`."""
    verbatim = [with_omissions(text[start:end] for start, end in quote) or None for quote in quotes]
    passages = [_passage(text, *whole_span(quote)) for quote in quotes]
    return [pl.Series("verbatim", verbatim, pl.String), pl.Series("passage", passages, pl.String)]


def _passage(text: str, start: int, end: int) -> str:
    """A line a paragraph. It is cut between words."""
    before, after = text[max(start - _AROUND, 0) : start], text[end : end + _AROUND]
    if start > _AROUND:
        before = re.sub(r"^\S*\s*", "… ", before)
    if end + _AROUND < len(text):
        after = "".join(after.rsplit(maxsplit=1)[:-1]) + " …"
    paragraphs = re.split(r"\n\s*\n", before + text[start:end] + after)
    return "\n".join(" ".join(paragraph.split()) for paragraph in paragraphs).strip()
