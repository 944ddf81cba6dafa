"""Score one encoder on one experiment."""

import polars as pl

from fictional_voices.core import paths
from fictional_voices.core.errors import run_stage
from fictional_voices.core.files import write_json, write_parquet
from fictional_voices.core.params import load_params
from fictional_voices.core.quotes import texts_by_work
from fictional_voices.core.sets import Sets
from fictional_voices.core.shards import read_pooling, read_shard, shard_path
from fictional_voices.scoring.queries import score_queries
from fictional_voices.scoring.spaces import Space, make_space
from fictional_voices.scoring.summaries import metrics


def main(encoder: str, experiment: str) -> None:
    texts, folder = texts_by_work(pl.read_parquet(paths.QUOTES)), paths.VECTORS / encoder
    pooling = read_pooling(folder)

    def space_of(work: str) -> Space:
        return make_space(read_shard(shard_path(folder, work), texts[work]).vectors, pooling)

    scores = score_queries(Sets.read(paths.SETS / experiment), space_of, load_params().scoring)
    write_parquet(paths.scores(experiment, encoder), scores)
    write_json(paths.metrics(experiment, encoder), metrics(scores))


if __name__ == "__main__":
    run_stage(main)
