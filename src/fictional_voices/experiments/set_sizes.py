"""The size of an experiment's sets, as in the paper's Table 1."""

import polars as pl

from fictional_voices.experiments.sets import Sets


def set_statistics(sets: Sets) -> dict[str, float | None]:
    """Mean and standard deviation over works; set sizes, over those that have a query."""
    characters = sets.targets.group_by("work").agg(characters=pl.col("speaker").n_unique())
    per_work = (
        sets.queries.group_by("work")
        .agg(
            queries_per_work=pl.len() / pl.col("n").n_unique(),
            active=pl.col("speaker").n_unique(),
            quotes_per_query=pl.col("quote_ids").list.len().mean(),
            character_targets=pl.col("character_targets").mean(),
            quote_targets=pl.col("quote_targets").mean(),
        )
        .join(characters, on="work", how="right")
        .with_columns(share_with_query=pl.col("active").fill_null(0) / pl.col("characters"))
        .sort("work")
        .drop("work", "active")
    )
    counts = per_work["queries_per_work"]
    statistics = {"works": counts.count(), "queries": round(counts.sum())}
    spread = per_work.select(pl.all().mean(), pl.all().std(ddof=0).name.suffix("_std"))
    return statistics | spread.select(pl.all().round(2)).row(0, named=True)
