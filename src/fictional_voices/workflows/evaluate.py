"""The paper's experiments on any quote table, a work at a time."""

from collections.abc import Mapping
from typing import Literal, get_args

import polars as pl

from fictional_voices.errors import VoicesError
from fictional_voices.experiments.scoring.queries import AUCS, MEASURES, score_queries
from fictional_voices.experiments.scoring.spaces import Space
from fictional_voices.experiments.splits import ExperimentSettings, build_sets
from fictional_voices.experiments.summaries import metrics, work_means
from fictional_voices.experiments.uncertainty import paired_tests, with_intervals
from fictional_voices.fiction.quote_table import about_works
from fictional_voices.pipeline.params import Params
from fictional_voices.workflows.spaces import Spaces

By = Literal["experiment", "role", "work", "query"]


def run_experiments(quotes: pl.DataFrame, found: Spaces, params: Params) -> pl.DataFrame:
    """One row a query, by experiment and then in the order of the works."""
    scored = {work["work"][0]: score_work(work, space, params) for work, space in found}
    scores = pl.concat(scored[work] for work in quotes["work"].unique(maintain_order=True))
    if scores.is_empty():
        listed = params.run.experiments
        raise VoicesError(" ".join(why_skipped(quotes, x, params.experiments[x]) for x in listed))
    return pl.concat(scores.filter(experiment=name) for name in params.run.experiments)


def score_work(quotes: pl.DataFrame, space: Space, params: Params) -> pl.DataFrame:
    return pl.concat(
        score_queries(
            build_sets(quotes, params.experiments[name], params.targets.chapter_gap),
            lambda _: space,
            params.scoring,
        ).select(pl.lit(name).alias("experiment"), pl.all())
        for name in params.run.experiments
    )


def headlines(scores: pl.DataFrame) -> pl.DataFrame:
    """One row an experiment, as in `metrics/`."""
    experiments = scores.group_by("experiment", maintain_order=True)
    rows = [{"experiment": name, **metrics(found)} for (name,), found in experiments]
    return pl.DataFrame(rows).cast(dict.fromkeys(AUCS, pl.Float64))


def check_by(by: object) -> None:
    if by not in (None, *get_args(By)):
        raise VoicesError(f"by is {by!r}; expected one of {', '.join(get_args(By))}")


def results_by(by: By, scores: pl.DataFrame, quotes: pl.DataFrame, params: Params) -> pl.DataFrame:
    if by == "work":  # its queries are not independent either, so whole characters are resampled
        keys = ["experiment", "work"]
        queries = scores.group_by(*keys, "speaker", "chapter", maintain_order=True)
        samples = queries.agg(pl.lit(1).alias("queries"), pl.col(MEASURES).mean())
        return with_intervals(samples, keys, "speaker", params.report)
    keys = ["experiment", "role"] if by == "role" else ["experiment"]
    samples = work_means(scores, about_works(quotes), keys)
    return with_intervals(samples, keys, "author", params.report)


def compare_scores(
    scores: Mapping[str, pl.DataFrame], quotes: pl.DataFrame, params: Params
) -> pl.DataFrame:
    both = pl.concat(found.with_columns(encoder=pl.lit(name)) for name, found in scores.items())
    works = work_means(both, about_works(quotes), ["experiment", "encoder"])
    return pl.concat(
        paired_tests(rows, params.report).select(pl.lit(name).alias("experiment"), pl.all())
        for (name,), rows in works.group_by("experiment", maintain_order=True)
    )


def why_skipped(quotes: pl.DataFrame, experiment: str, settings: ExperimentSettings) -> str:
    if settings.split == "half":
        reason = (
            "it needs a character who speaks in both halves of a work, and another in the second"
        )
    elif settings.quote_type and not quotes["quote_type"].count():
        reason = f"nothing says which quotes are {settings.quote_type} (a quote_type column would)"
    else:
        kind = f"{settings.quote_type} " if settings.quote_type else ""
        reason = (
            f"it needs a character with {settings.min_quotes} {kind}quotes in one chapter who, "
            "like one other character, also speaks elsewhere"
        )
    return f"The {experiment} experiment is skipped: {reason}."
