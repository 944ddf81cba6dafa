"""Encode every quote, a shard a work."""

import polars as pl

from fictional_voices.encoders.corpus_encoding import encode_works
from fictional_voices.encoders.registry import read_encoder
from fictional_voices.fiction.quote_table import texts_by_work
from fictional_voices.pipeline import paths
from fictional_voices.storage.shards import shard_path, write_pooling, write_shard


def main(name: str) -> None:
    encoder = read_encoder(name).build()
    texts, folder = texts_by_work(pl.read_parquet(paths.QUOTES)), paths.VECTORS / name
    for work, shard in encode_works(encoder, texts, name):
        write_shard(shard_path(folder, work), texts[work], shard.vectors, shard.provenance)
    write_pooling(folder, encoder.pooling)
