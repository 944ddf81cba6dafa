"""Is a difference real? Intervals and paired tests that treat an author as one sample.

Novels by one author are not independent, and two authors wrote ten of PDNC's 28.
"""

from collections.abc import Sequence
from itertools import combinations, product
from math import comb
from typing import Annotated, Any

import numpy as np
import polars as pl
from pydantic import Field, NonNegativeInt

from fictional_voices.experiments.scoring.queries import AUCS, MEASURES
from fictional_voices.settings import Section
from fictional_voices.vectors import Values

FEWEST_AUTHORS = 5
TESTED = ("cc_auc", "cc_auc_matched", "cq_auc")
ALPHA = 0.05
REAL, CLOSE, TOO_FEW = "real", "too close to call", "too few authors"
_TESTS = pl.Schema(
    {
        **dict.fromkeys(("measure", "a", "b"), pl.String),
        **dict.fromkeys(("difference", "low", "high"), pl.Float64),  # a less b
        "authors": pl.Int64,
        "p": pl.Float64,
    }
)


class Reporting(Section):
    resamples: Annotated[int, Field(ge=100)] = 10_000
    seed: NonNegativeInt = 0


def _by_author(values: pl.Series, authors: pl.Series) -> tuple[Values, Values]:
    frame = pl.DataFrame({"value": values, "author": authors}).drop_nulls("value")
    groups = frame.group_by("author").agg(pl.col("value").sum(), pl.len()).sort("author")
    return groups["value"].to_numpy(), groups["len"].to_numpy().astype(float)


def interval(
    values: pl.Series, authors: pl.Series, settings: Reporting
) -> tuple[float, float] | None:
    """A 95% bootstrap interval for the mean over works, resampling authors."""
    sums, counts = _by_author(values, authors)
    if len(sums) < FEWEST_AUTHORS:
        return None
    random = np.random.default_rng(settings.seed)
    picks = random.integers(len(sums), size=(settings.resamples, len(sums)))
    low, high = np.quantile(sums[picks].sum(axis=1) / counts[picks].sum(axis=1), [0.025, 0.975])
    return float(low), float(high)


def sign_flip_test(differences: pl.Series, authors: pl.Series, settings: Reporting) -> float:
    """Two-sided p: how often swapping the encoders, author by author, gives as large a gap."""
    sums, _ = _by_author(differences, authors)
    if 2 ** len(sums) <= settings.resamples:  # every swap, so that p is exact
        signs = np.array(list(product([-1.0, 1.0], repeat=len(sums))))
    else:
        drawn = np.random.default_rng(settings.seed).choice(
            [-1, 1], (settings.resamples, len(sums))
        )
        signs = np.vstack([drawn, np.ones(len(sums))])
    return float(np.mean(np.abs(signs @ sums) >= abs(sums.sum()) - 1e-12))


def holm(p_values: Sequence[float]) -> Values:
    order = np.argsort(p_values)
    scaled = np.asarray(p_values)[order] * np.arange(len(order), 0, -1)
    return np.asarray(np.minimum(np.maximum.accumulate(scaled), 1)[np.argsort(order)])


def with_intervals(
    samples: pl.DataFrame, by: Sequence[str], over: str, settings: Reporting
) -> pl.DataFrame:
    """The mean of each measure for each value of `by`; for the AUCs, resampling whole `over`s."""
    groups = samples.group_by(by, maintain_order=True)
    bounds = [
        [end for m in AUCS for end in interval(rows[m], rows[over], settings) or (None, None)]
        for _, rows in groups
    ]
    ends = {f"{measure}_{end}": pl.Float64 for measure in AUCS for end in ("low", "high")}
    means = groups.agg(pl.col("queries").sum(), pl.col(MEASURES).mean())
    return means.hstack(pl.DataFrame(bounds, ends, orient="row"))


def paired_tests(works: pl.DataFrame, settings: Reporting) -> pl.DataFrame:
    """Every pair of encoders on one experiment's per-work scores, corrected as one family."""
    encoders = works.partition_by("encoder", as_dict=True)
    rows: list[tuple[Any, ...]] = []
    # Enough swaps that their number never keeps a corrected p above the level.
    swaps = max(settings.resamples, 100 * len(TESTED) * comb(len(encoders), 2))
    testing = settings.model_copy(update={"resamples": swaps})
    for measure in TESTED:
        for ((a,), first), ((b,), second) in combinations(encoders.items(), 2):
            both = first.join(second, on="work", maintain_order="left")
            both = both.select("author", gap=pl.col(measure) - pl.col(f"{measure}_right"))
            authors, gaps = both.drop_nulls().get_columns()
            if len(gaps):
                bounds = interval(gaps, authors, settings) or (None, None)
                p = sign_flip_test(gaps, authors, testing)
                rows.append((measure, a, b, gaps.mean(), *bounds, authors.n_unique(), p))
    tests = pl.DataFrame(rows, _TESTS, orient="row")
    # Of all the ways to swap the encoders, the one seen and its mirror are always as large.
    too_few = len(tests) * 2.0 ** (1 - pl.col("authors")) >= ALPHA
    verdict = pl.when(pl.col("p_holm") < ALPHA).then(pl.lit(REAL)).otherwise(pl.lit(CLOSE))
    return tests.with_columns(p_holm=holm(tests["p"].to_list())).with_columns(
        pl.when(~too_few).then(pl.col("p", "p_holm")),
        verdict=pl.when(too_few).then(pl.lit(TOO_FEW)).otherwise(verdict),
    )
