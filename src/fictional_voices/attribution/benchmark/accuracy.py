"""Score attribution on annotated novels, with gold spans and from the bare text."""

import numpy as np
import polars as pl
from scipy.optimize import linear_sum_assignment

from fictional_voices.attribution.arrays import PersonIds, QuoteIds
from fictional_voices.attribution.benchmark.annotated import NEWER, example, gold_cast, gold_quotes
from fictional_voices.attribution.cast.propose import propose_cast
from fictional_voices.attribution.quotes.marks import trimmed
from fictional_voices.attribution.quotes.speech import find_quotes
from fictional_voices.attribution.speakers.evidence import VOICE_COLUMNS
from fictional_voices.attribution.speakers.features import extract
from fictional_voices.attribution.speakers.model import SpeakerModel
from fictional_voices.fiction.book import Quote
from fictional_voices.reading.formats.pdnc import Novel

FEWEST_SCORED_QUOTES = 10
_EDGES = "\"'“”‘’ \n\t"


def score_novel(novel: Novel, model: SpeakerModel) -> tuple[pl.DataFrame, dict[str, int]]:
    """One row for each quote of a real speaker with ten or more; and counts of spans."""
    book, text, chapters = example(novel), novel.text, novel.chapter_starts
    truth, cast = book.speakers, gold_cast(novel)
    talker = np.bincount(truth, minlength=len(cast) + 1) >= FEWEST_SCORED_QUOTES
    talker[-1] = False
    learned = model.first_pass(book.features)
    beliefs = model.beliefs(book.features, learned)
    learned[..., VOICE_COLUMNS] = 0
    without_voices = model.beliefs(book.features, learned) * talker
    among_talkers = beliefs * talker

    gold, found = gold_quotes(novel), find_quotes(text)
    match, own = overlapping(gold, found), propose_cast(text, found)
    given, proposed = (
        np.where(
            match >= 0,
            model.predict(extract(text, found, people, chapters)).argmax(1)[match],
            len(people),
        )
        for people in (cast, own)
    )
    rows = pl.DataFrame(
        {
            "quote_type": novel.quotes["quote_type"].cast(pl.String),
            "right": among_talkers.argmax(axis=1) == truth,
            "without_voices": without_voices.argmax(axis=1) == truth,
            "whole_cast": beliefs.argmax(axis=1) == truth,
            "confidence": beliefs.max(axis=1),
            "found_quotes": given == truth,
            "proposed_cast": pair_off(proposed, truth, len(own)) == truth,
        }
    )
    ours, theirs = (
        {trimmed(text, span, _EDGES) for quote in q for span in quote} for q in (found, gold)
    )
    return rows.filter(talker[truth]), {
        "agreed": len(ours & theirs),
        "spans": len(ours) + len(theirs),
    }


def overlapping(gold: list[Quote], found: list[Quote]) -> QuoteIds:
    """For each gold quote, the found quote that covers most of it, or -1."""
    owner = np.full(max(quote[-1][1] for quote in gold + found), -1)
    for index, quote in enumerate(found):
        for start, end in quote:
            owner[start:end] = index
    covers = (np.concatenate([owner[start:end] for start, end in quote] + [[-1]]) for quote in gold)
    counted = (np.unique(cover[cover >= 0], return_counts=True) for cover in covers)
    return np.array([quotes[counts.argmax()] if len(quotes) else -1 for quotes, counts in counted])


def pair_off(predicted: PersonIds, truth: PersonIds, people: int) -> PersonIds:
    """Proposed characters as gold ones, one to one, so that splits and merges both cost."""
    shared = np.zeros((people + 1, truth.max() + 1))
    np.add.at(shared, (predicted, truth), 1)
    ours, theirs = linear_sum_assignment(shared[:people], maximize=True)
    gold_of = np.full(people + 1, -1)
    gold_of[ours] = theirs
    return np.asarray(gold_of[predicted])


def calibration_error(rows: pl.DataFrame) -> float:
    """The mean gap between confidence and accuracy, over ten equal bins."""
    gaps = rows.group_by((pl.col("confidence") * 10).floor().clip(0, 9).alias("bin")).agg(
        gap=(pl.col("confidence") - pl.col("whole_cast")).sum().abs()
    )
    return float(gaps["gap"].sum()) / len(rows)


def _accuracies(rows: pl.DataFrame) -> dict[str, float]:
    right, kind = pl.col("right"), pl.col("quote_type")
    return rows.select(
        pl.len().alias("quotes"),
        right.mean().alias("accuracy"),
        *(right.filter(kind == k).mean().alias(k) for k in ("explicit", "anaphoric", "implicit")),
        right.filter(kind != "explicit").mean().alias("non_explicit"),
        pl.col("whole_cast", "without_voices", "found_quotes", "proposed_cast").mean(),
        (pl.col("confidence") >= 0.9).mean().alias("confident"),
    ).row(0, named=True) | {"calibration_error": calibration_error(rows)}


def accuracy_metrics(rows: pl.DataFrame, spans: pl.DataFrame) -> dict[str, float]:
    """Both frames have a `fold`. The newer novels are reported apart."""
    figures: dict[str, float] = {}
    for prefix, part in (("", pl.col("fold") != NEWER), ("newer_", pl.col("fold") == NEWER)):
        found = _accuracies(rows.filter(part))
        counts = spans.filter(part)
        found["span_f1"] = 2 * float(counts["agreed"].sum()) / float(counts["spans"].sum())
        figures |= {prefix + name: round(value, 4) for name, value in found.items()}
    return figures


def accuracy_by_work(rows: pl.DataFrame) -> pl.DataFrame:
    parts = rows.partition_by("work", "fold", as_dict=True)
    return pl.DataFrame(
        {"work": w, "fold": f, **_accuracies(part)} for (w, f), part in parts.items()
    )
