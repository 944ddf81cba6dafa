"""Build the queries and targets of an experiment."""

from typing import Annotated, Literal

import polars as pl
from pydantic import Field, NonNegativeInt, PositiveInt

from fictional_voices.experiments.sets import Sets
from fictional_voices.fiction.quote_table import Role
from fictional_voices.settings import Section

SPLIT = ["work", "skip_first", "skip_last"]


class Experiment(Section):
    roles: tuple[Role, ...] = ("major", "intermediate")


class ByChapter(Experiment):
    split: Literal["chapter"] = "chapter"
    min_quotes: PositiveInt = 6
    quote_type: Literal["explicit", "anaphoric", "implicit"] | None = None


class ByHalf(Experiment):
    split: Literal["half"] = "half"
    sizes: Annotated[tuple[PositiveInt, ...], Field(min_length=1)] = (1, 5, 10, 20, 50, 100)
    fraction: Annotated[float, Field(gt=0, lt=1)] = 0.5


ExperimentSettings = Annotated[ByChapter | ByHalf, Field(discriminator="split")]


class Targets(Section):
    chapter_gap: NonNegativeInt = 0


def build_sets(quotes: pl.DataFrame, settings: ExperimentSettings, chapter_gap: int = 0) -> Sets:
    """`chapter_gap` more chapters on each side of a query's are left out of its targets."""
    eligible = quotes.with_columns(shard_row=pl.int_range(pl.len()).over("work")).filter(
        pl.col("role").is_in(settings.roles)
    )
    if isinstance(settings, ByChapter):
        queries = _by_chapter(eligible, settings)
    else:
        queries = _by_half(eligible, settings)
    queries = queries.with_columns(
        pl.col("skip_first") - chapter_gap, pl.col("skip_last") + chapter_gap
    ).cast(dict.fromkeys(("n", "chapter", "skip_first", "skip_last"), pl.Int32))
    targets = eligible.select("work", "quote_id", "shard_row", "speaker", "chapter")
    return Sets(_answerable(queries, targets).sort("work", "n", "chapter", "speaker"), targets)


def _by_chapter(quotes: pl.DataFrame, settings: ByChapter) -> pl.DataFrame:
    if settings.quote_type:
        quotes = quotes.filter(quote_type=settings.quote_type)
    return (
        quotes.group_by("work", "speaker", "role", "chapter")
        .agg(quote_ids="quote_id")
        .filter(pl.col("quote_ids").list.len() >= settings.min_quotes)
        .with_columns(n=None, skip_first="chapter", skip_last="chapter")
    )


def _by_half(quotes: pl.DataFrame, settings: ByHalf) -> pl.DataFrame:
    opening = (
        quotes.with_columns(skip_last=(pl.col("chapters") * settings.fraction).floor())
        .filter(pl.col("chapter") <= pl.col("skip_last"))
        .group_by("work", "speaker", "role", "skip_last")
        .agg(quote_ids="quote_id")
    )
    return pl.concat(
        opening.with_columns(pl.col("quote_ids").list.head(n), n=n, chapter=None, skip_first=0)
        for n in sorted(set(settings.sizes))
    )


def _answerable(queries: pl.DataFrame, targets: pl.DataFrame) -> pl.DataFrame:
    """Keep the queries whose own speaker, and one other, speak in the held-out chapters."""
    totals = targets.group_by("work", "speaker").agg(total=pl.len())
    chapters = pl.int_ranges("skip_first", pl.col("skip_last") + 1, dtype=pl.Int32)
    splits = queries.select(SPLIT).unique()
    skipped = (
        splits.with_columns(chapter=chapters)
        .explode("chapter")
        .join(targets, on=["work", "chapter"])
        .group_by(*SPLIT, "speaker")
        .agg(skipped=pl.len())
    )
    held_out = (
        splits.join(totals, on="work")
        .join(skipped, on=[*SPLIT, "speaker"], how="left")
        .with_columns(quotes=pl.col("total") - pl.col("skipped").fill_null(0))
        .filter(pl.col("quotes") > 0)
        .select(
            *SPLIT,
            "speaker",
            character_targets=pl.len().over(SPLIT),
            quote_targets=pl.col("quotes").sum().over(SPLIT),
        )
    )
    return queries.join(held_out, on=[*SPLIT, "speaker"]).filter(pl.col("character_targets") > 1)
