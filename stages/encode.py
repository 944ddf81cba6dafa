"""Encode every quote, a shard a work."""

import polars as pl

from fictional_voices.core import paths
from fictional_voices.core.errors import run_stage
from fictional_voices.core.params import load_params
from fictional_voices.core.quotes import texts_by_work
from fictional_voices.core.shards import shard_path, write_pooling, write_shard
from fictional_voices.encoders.cache import encode_works
from fictional_voices.encoders.registry import build_encoder


def main(name: str) -> None:
    encoder = build_encoder(load_params().encoders[name])
    texts, folder = texts_by_work(pl.read_parquet(paths.QUOTES)), paths.VECTORS / name
    for work, shard in encode_works(encoder, texts, name):
        write_shard(shard_path(folder, work), texts[work], shard.vectors, shard.provenance)
    write_pooling(folder, encoder.pooling)


if __name__ == "__main__":
    run_stage(main)
