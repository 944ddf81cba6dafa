"""Is a difference real? Intervals and paired tests that treat an author as one sample.

Novels by one author are not independent, and two authors wrote ten of PDNC's 28.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import Annotated, Any

import numpy as np
import polars as pl
from pydantic import Field, NonNegativeInt

from fictional_voices.settings import Section
from fictional_voices.vectors import Values

FEWEST_AUTHORS = 5
TESTED = ("cc_auc", "cc_auc_matched", "cq_auc")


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
    random = np.random.default_rng(settings.seed)
    signs = random.choice([-1.0, 1.0], size=(settings.resamples, len(sums)))
    as_large = np.abs(signs @ sums) >= abs(sums.sum()) - 1e-12
    return float((as_large.sum() + 1) / (settings.resamples + 1))


def holm(p_values: Sequence[float]) -> Values:
    order = np.argsort(p_values)
    scaled = np.asarray(p_values)[order] * np.arange(len(order), 0, -1)
    return np.asarray(np.minimum(np.maximum.accumulate(scaled), 1)[np.argsort(order)])


def paired_tests(works: pl.DataFrame, settings: Reporting) -> pl.DataFrame:
    """Every pair of encoders on one experiment's per-work scores, corrected as one family."""
    encoders = works.partition_by("encoder", as_dict=True)
    rows: list[dict[str, Any]] = []
    for measure in TESTED:
        for ((a,), first), ((b,), second) in combinations(encoders.items(), 2):
            both = first.join(second, on="work", maintain_order="left")
            gaps = both[measure] - both[f"{measure}_right"]
            better, other, gaps = (a, b, gaps) if gaps.sum() >= 0 else (b, a, -gaps)
            if bounds := interval(gaps, both["author"], settings):
                rows.append(
                    {
                        "measure": measure,
                        "higher": better,
                        "lower": other,
                        "difference": gaps.mean(),
                        "low": bounds[0],
                        "high": bounds[1],
                        "p": sign_flip_test(gaps, both["author"], settings),
                    }
                )
    tests = pl.DataFrame(rows)
    return tests.with_columns(p_holm=holm(tests["p"].to_list())) if rows else tests
