"""Trials on several novels, as the figures of `metrics/attribution.json`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from fictional_voices.attribution.benchmark.marking import CONFIDENT, marks_summary
from fictional_voices.attribution.benchmark.trial import Trial
from fictional_voices.attribution.learned.classifier import Classifier

_TYPES = ("explicit", "anaphoric", "implicit")


@dataclass(frozen=True)
class Scored:
    fold: str
    trial: Trial
    confidence: Classifier


def figures(novels: Sequence[Scored], prefix: str = "") -> dict[str, float | None]:
    given = pl.concat(n.trial.given.with_confidence(n.confidence) for n in novels).filter("talker")
    bare = marks_summary(pl.concat(n.trial.bare.with_confidence(n.confidence) for n in novels))
    right, kind = pl.col("among_talkers"), pl.col("quote_type")
    found = given.select(
        pl.len().alias("quotes"),
        right.mean().alias("accuracy"),
        *(right.filter(kind == name).mean().alias(name) for name in _TYPES),
        right.filter(kind != "explicit").mean().alias("non_explicit"),
        pl.col("right").mean().alias("whole_cast"),
        pl.col("without_voices", "found_quotes").mean(),
        (pl.col("confidence") >= CONFIDENT).mean().alias("confident"),
    ).row(0, named=True) | {
        "calibration_error": calibration_error(given),
        "span_f1": 2
        * sum(n.trial.agreed_spans for n in novels)
        / sum(n.trial.spans for n in novels),
        "proposed_cast": bare["talkers_accuracy"],
        "every_speaker": bare["accuracy"],
        "bare_confident": bare["confident"],
        "bare_confident_right": bare["confident_right"],
    }
    return rounded(found, prefix)


def rounded(found: Mapping[str, float | None], prefix: str = "") -> dict[str, float | None]:
    return {prefix + name: value and round(value, 4) for name, value in found.items()}


def figures_by_work(novels: Mapping[str, Scored]) -> pl.DataFrame:
    return pl.DataFrame({"work": w, "fold": n.fold, **figures([n])} for w, n in novels.items())


def calibration_error(rows: pl.DataFrame) -> float:
    """The mean gap between confidence and accuracy, over ten equal bins."""
    gaps = rows.group_by((pl.col("confidence") * 10).floor().clip(0, 9).alias("bin")).agg(
        gap=(pl.col("confidence") - pl.col("right")).sum().abs()
    )
    return float(gaps["gap"].sum()) / len(rows)
