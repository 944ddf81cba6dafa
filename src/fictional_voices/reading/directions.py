"""Stage directions are not speech."""

import re

import polars as pl

from fictional_voices.fiction.excerpts import with_omissions
from fictional_voices.fiction.notes import add_note

_SQUARE = r"\[[^\]]*\]\.?|\[[A-Z][^\]]{0,150}$"  # printers leave a closing direction open
_ROUND = r"\([^)]*\)"


def without_directions(quotes: pl.DataFrame) -> pl.DataFrame:
    """Round brackets count only in a work whose lines open with them; a novel's are spoken."""
    text = pl.col("text")
    opening = quotes["text"].str.contains(rf"(?:^|[.!?] ){_ROUND}(?: [^a-z]|$)|^{_ROUND}").sum()
    pattern = f"{_SQUARE}|{_ROUND}" if opening > len(quotes) / 100 else _SQUARE
    count = quotes["text"].str.count_matches(pattern).sum()
    if not count:
        return quotes
    bare = text.str.replace_all(pattern, " ").str.replace_all(r" +([,.;:!?]( |$))?", "${1} ")
    bare = bare.str.replace_all(" +", " ").str.replace("^ ?[.:] ", "").str.strip_chars()
    pieces = (re.split(pattern, line) for line in quotes["text"])
    quotes = quotes.with_columns(
        text=pl.when(text.str.contains(pattern)).then(bare).otherwise(text),
        verbatim=pl.Series([with_omissions(p) if p[1:] else None for p in pieces], dtype=pl.String),
    )
    return add_note(quotes, f"Stage directions in brackets, left out: {count:,}.")


def without_wordless(quotes: pl.DataFrame, what: str) -> pl.DataFrame:
    spoken = quotes.filter(pl.col("text") != "")
    wordless = len(quotes) - len(spoken)
    return add_note(spoken, f"{what}, left out: {wordless:,}.") if wordless else spoken
