"""Mark predicted speakers against the gold ones. `voices score` and our own figures both do."""

import re
from difflib import SequenceMatcher
from itertools import pairwise

import numpy as np
import polars as pl

from fictional_voices.attribution.arrays import PersonIds, QuoteIds
from fictional_voices.attribution.benchmark.pairing import overlapping, pair_off

FEWEST_SCORED_QUOTES = 10
CONFIDENT = 0.9


def mark(predicted: pl.DataFrame, gold: pl.DataFrame) -> pl.DataFrame:
    """For each gold quote of one work: its `match` among the predicted, and whether it is `right`.

    Both tables have `speaker`, `character`, `text`, `start` and `end`. Characters are paired one
    to one, so a split and a merge both cost. A group's line is right if it is given to nobody.
    """
    match = _by_offsets(predicted, gold)
    match = _by_words(predicted, gold) if match is None else match
    (ours, people), (truth, nobody) = _people(predicted), _people(gold)
    given = np.r_[ours, people][match]
    right = np.where(truth == nobody, given == people, pair_off(given, truth, people) == truth)
    talker = (np.bincount(truth)[truth] >= FEWEST_SCORED_QUOTES) & (truth != nobody)
    return pl.DataFrame({"match": match, "right": right & (match >= 0), "talker": talker})


def _people(quotes: pl.DataFrame) -> tuple[PersonIds, int]:
    names = sorted(set(quotes.filter("character")["speaker"]))
    index = {name: i for i, name in enumerate(names)}
    return np.array([index.get(name, len(names)) for name in quotes["speaker"]], np.intp), len(
        names
    )


def _by_offsets(predicted: pl.DataFrame, gold: pl.DataFrame) -> QuoteIds | None:
    """None unless both tables count characters of the same text."""
    spans = [table.select("start", "end") for table in (gold, predicted)]
    if predicted.is_empty() or any(column.has_nulls() for table in spans for column in table):
        return None
    match = overlapping(*([[span] for span in table.rows()] for table in spans))
    found = [_words(text) for text in predicted["text"]]
    agree = [
        len(set(ours := _words(text)) & set(found[index]))
        >= 0.8 * min(len(set(ours)), len(set(found[index])))
        for text, index in zip(gold["text"], match, strict=True)
        if index >= 0
    ]
    return match if agree and np.mean(agree) > 0.95 else None


def _by_words(predicted: pl.DataFrame, gold: pl.DataFrame) -> QuoteIds:
    """By the longest runs of words that the tables share, in order."""
    ours, theirs = ([_words(text) for text in table["text"]] for table in (predicted, gold))
    # Pairs of words are rarer than words, which makes the search quick.
    a, b = (list(pairwise(["", *(w for words in t for w in words), ""])) for t in (theirs, ours))
    holders = np.r_[-1, np.repeat(np.arange(len(ours)), list(map(len, ours))), -1]
    held = np.full(len(a) + 1, -1)
    for i, j, size in SequenceMatcher(None, a, b, autojunk=False).get_matching_blocks()[:-1]:
        held[i : i + size + 1] = holders[j : j + size + 1]
    match = []
    for start, end in pairwise(np.cumsum([1, *map(len, theirs)])):
        own = held[start:end][held[start:end] >= 0]
        match.append(np.bincount(own).argmax() if 3 * len(own) > end - start else -1)
    return np.array(match, np.intp)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold()) or ["?"]


def marks_summary(marks: pl.DataFrame) -> dict[str, float | None]:
    """If the marks have each quote's `confidence`, also how far it holds."""
    right, talker = pl.col("right"), pl.col("talker")
    figures = [
        pl.len().alias("quotes"),
        (pl.col("match") >= 0).mean().alias("found"),
        right.mean().alias("accuracy"),
        talker.sum().alias("talkers_quotes"),
        right.filter(talker).mean().alias("talkers_accuracy"),
    ]
    if "confidence" in marks.columns:
        sure = pl.col("confidence").round(2) >= CONFIDENT
        figures += [
            sure.mean().alias("confident"),
            right.filter(sure).mean().alias("confident_right"),
        ]
    return marks.select(figures).row(0, named=True)
