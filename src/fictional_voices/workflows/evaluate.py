"""The paper's experiments on any quote table, a work at a time."""

from collections.abc import Iterator
from typing import Protocol

import polars as pl
from numpy.typing import ArrayLike

from fictional_voices.encoders.base import Encoder, checked
from fictional_voices.encoders.corpus_encoding import encode_works
from fictional_voices.errors import VoicesError
from fictional_voices.experiments.scoring.queries import AUCS, score_queries
from fictional_voices.experiments.scoring.spaces import MeanSpace, Space, make_space
from fictional_voices.experiments.splits import build_sets
from fictional_voices.experiments.summaries import metrics
from fictional_voices.fiction.quote_table import texts_by_work, works
from fictional_voices.pipeline.defaults import default_params


class Encodes(Protocol):
    def encode(self, texts: list[str], /) -> ArrayLike: ...


def run_experiments(quotes: pl.DataFrame, encoder: Encodes) -> pl.DataFrame:
    scores = pl.concat(score_work(work, space) for work, space in spaces(quotes, encoder))
    rows = [
        {"experiment": experiment, **metrics(found)}
        for experiment in default_params().run.experiments
        if len(found := scores.filter(experiment=experiment))
    ]
    if not rows:
        raise VoicesError(
            " ".join(why_skipped(quotes, x) for x in default_params().run.experiments)
        )
    return pl.DataFrame(rows).cast(dict.fromkeys(AUCS, pl.Float64))


def spaces(quotes: pl.DataFrame, encoder: Encodes) -> Iterator[tuple[pl.DataFrame, Space]]:
    parts, texts = works(quotes), texts_by_work(quotes)
    if isinstance(encoder, Encoder):
        for work, shard in encode_works(encoder, texts):
            yield parts[work], make_space(shard.vectors, encoder.pooling)
    else:  # nothing says when a stranger's vectors change, so they are not cached
        for work, lines in texts.items():
            yield parts[work], MeanSpace(checked(encoder.encode(lines), len(lines)))


def score_work(quotes: pl.DataFrame, space: Space) -> pl.DataFrame:
    params = default_params()
    return pl.concat(
        score_queries(
            build_sets(quotes, params.experiments[name]), lambda _: space, params.scoring
        ).with_columns(experiment=pl.lit(name))
        for name in params.run.experiments
    )


def why_skipped(quotes: pl.DataFrame, experiment: str) -> str:
    settings = default_params().experiments[experiment]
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
