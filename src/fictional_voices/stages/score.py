"""Score one encoder on one experiment."""

import polars as pl

from fictional_voices.experiments.scoring.queries import Scoring, score_queries
from fictional_voices.experiments.scoring.spaces import Space, make_space
from fictional_voices.experiments.sets import Sets
from fictional_voices.experiments.summaries import metrics
from fictional_voices.fiction.quote_table import texts_by_work
from fictional_voices.pipeline import paths
from fictional_voices.pipeline.scores import write_scores
from fictional_voices.settings import read_params
from fictional_voices.storage.files import write_json
from fictional_voices.storage.shards import read_pooling, read_shard, shard_path


def main(encoder: str, experiment: str) -> None:
    texts, folder = texts_by_work(pl.read_parquet(paths.QUOTES)), paths.VECTORS / encoder
    pooling = read_pooling(folder)

    def space_of(work: str) -> Space:
        return make_space(read_shard(shard_path(folder, work), texts[work]).vectors, pooling)

    sets = Sets.read(paths.SETS / experiment)
    scores = score_queries(sets, space_of, read_params("scoring", Scoring))
    write_scores(experiment, encoder, scores)
    write_json(paths.metrics_file(experiment, encoder), metrics(scores))
