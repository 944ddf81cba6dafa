"""From per-query scores to figures: the mean over a work's queries, then over works."""

from collections.abc import Sequence

import polars as pl

from fictional_voices.experiments.scoring.queries import AUCS, MEASURES

Metrics = dict[str, float | None]


def per_work(scores: pl.DataFrame, by: Sequence[str] = ()) -> pl.DataFrame:
    keys = [*by, "n", "work"]
    return scores.group_by(keys, maintain_order=True).agg(
        pl.len().alias("queries"),
        pl.col("cc_auc_matched").count().alias("matched_queries"),
        pl.col(MEASURES).mean(),
    )


def work_means(scores: pl.DataFrame, about: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
    """One row for each work and value of `by`, beside `about` it; over query sizes, the mean."""
    return (
        per_work(scores, by)
        .group_by(*by, "work", maintain_order=True)
        .agg(pl.col("queries", "matched_queries").first(), pl.col(MEASURES).mean())
        .join(about, on="work", maintain_order="left")
    )


def overall(scores: pl.DataFrame, by: Sequence[str] = ()) -> pl.DataFrame:
    """One row for each n and each value of `by`. A spread is the deviation over works."""
    return (
        per_work(scores, by)
        .group_by(*by, "n", maintain_order=True)
        .agg(
            pl.len().alias("works"),
            pl.col("queries", "matched_queries").sum(),
            pl.col(MEASURES).mean(),
            pl.col(AUCS).std(ddof=0).name.suffix("_std"),
        )
    )


def metrics(scores: pl.DataFrame) -> Metrics:
    """The figures kept in git; with several query sizes, their mean."""
    table = overall(scores)
    means = table.select(pl.col(*AUCS, "cc_auc_std", "cq_auc_std").mean().round(4))
    return {"queries": table["queries"][0] if len(table) else 0, **means.row(0, named=True)}


def summary_tables(scores: pl.DataFrame, about: pl.DataFrame) -> dict[str, pl.DataFrame]:
    by, first = ["experiment", "encoder"], ["experiment", "n", "encoder"]
    figures = overall(scores, by)
    roles = overall(scores, [*by, "role"]).sort(*first, "role")
    works = per_work(scores, by).join(about, on="work", maintain_order="left")
    return {
        "overall": figures.select(*first, pl.exclude(first)),
        "per_role": roles.select(*first, pl.exclude(first)),
        "per_work": works.select(*first, "work", "queries", *AUCS, "author"),
        "reading_order": figures.filter(experiment="reading_order").select("encoder", "n", *AUCS),
    }
