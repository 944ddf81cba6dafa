"""Scores of vectors that are held in memory, for the comparisons in this folder."""

from collections.abc import Mapping

import polars as pl

from fictional_voices.encoders.base import Encoder
from fictional_voices.encoders.corpus_encoding import encode_works
from fictional_voices.experiments.scoring.queries import score_queries
from fictional_voices.experiments.scoring.spaces import MeanSpace
from fictional_voices.experiments.splits import build_sets
from fictional_voices.experiments.summaries import metrics
from fictional_voices.fiction.quote_table import texts_by_work
from fictional_voices.pipeline.params import load_params
from fictional_voices.report.page import points
from fictional_voices.vectors import Vectors

MEASURES = {"cc_auc": "CC", "cc_auc_matched": "CC, matched", "cq_auc": "CQ"}


def encode(encoder: Encoder, quotes: pl.DataFrame) -> dict[str, Vectors]:
    return {work: shard.vectors for work, shard in encode_works(encoder, texts_by_work(quotes))}


def chapterwise(quotes: pl.DataFrame, vectors: Mapping[str, Vectors], gap: int = 0) -> pl.DataFrame:
    params = load_params()
    sets = build_sets(quotes, params.experiments["chapterwise"], gap)
    return score_queries(sets, lambda work: MeanSpace(vectors[work]), params.scoring)


def in_points(scores: pl.DataFrame) -> list[str]:
    found = metrics(scores)
    return [points(found[measure]) for measure in MEASURES]
