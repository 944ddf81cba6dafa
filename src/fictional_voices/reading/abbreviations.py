"""Ro., Rom. and Romeo are one speaker, where nothing says otherwise."""

import re
from collections import Counter
from itertools import pairwise

import polars as pl

from fictional_voices.fiction.notes import add_note


def merge_abbreviations(quotes: pl.DataFrame, dotted_only: bool) -> pl.DataFrame:
    """With `dotted_only`, a label is taken for an abbreviation only if it ends in a full stop."""
    speakers = quotes["speaker"].to_list()
    words = {label: _words(label) for label, _ in Counter(speakers).most_common()}
    short = [label for label in words if not dotted_only or label.endswith(".")]
    if not short or len(words) > 2000:
        return quotes
    # Two who answer each other are two people, and a word that people say is a whole name.
    turns = {frozenset(pair) for pair in pairwise(speakers)}
    said = set(re.findall(r"\b[A-Z]\w+", " ".join(quotes["text"])))
    merged = {}
    for label in short:
        longer = [other for other in words if _abbreviates(words[label], words[other])]
        fullest = max(
            longer, key=lambda other: (len("".join(words[other])), other[-1] != "."), default=label
        )
        cut = (
            word for word, whole in zip(words[label], words[fullest], strict=True) if word != whole
        )
        if (
            fullest != label
            and all(_abbreviates(words[other], words[fullest]) for other in longer)
            and (words[label] == words[fullest] or frozenset((label, fullest)) not in turns)
            and not any(word.title() in said for word in cut)
        ):
            merged[label] = fullest
    if not merged:
        return quotes
    told = "; ".join(f"{label} as {fullest}" for label, fullest in merged.items())
    return add_note(
        quotes.with_columns(pl.col("speaker").replace(merged)), f"Abbreviations read: {told}."
    )


def _words(label: str) -> list[str]:
    return re.findall(r"\w+", label.casefold())


def _abbreviates(short: list[str], full: list[str]) -> bool:
    """Word for word. Servant 1 is not Servant 12, nor Henry V Henry VI."""
    return 0 < len(short) == len(full) and all(
        a == b or (b.startswith(a) and not re.fullmatch(r"\d.*|[ivx]+", b) and len(b) > 2)
        for a, b in zip(short, full, strict=True)
    )
