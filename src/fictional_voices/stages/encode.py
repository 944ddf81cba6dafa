"""Encode every quote, a shard a work."""

import json

import polars as pl

from fictional_voices.encoders.corpus_encoding import encode_works
from fictional_voices.encoders.registry import read_encoder
from fictional_voices.fiction.quote_table import texts_by_work
from fictional_voices.pipeline import paths
from fictional_voices.pipeline.encoding import encode_held_out
from fictional_voices.settings import read_params
from fictional_voices.storage.shards import shard_path, write_pooling, write_shard


def main(name: str) -> None:
    settings, quotes = read_encoder(name), pl.read_parquet(paths.QUOTES)
    encoder, texts, folder = settings.build(), texts_by_work(quotes), paths.VECTORS / name
    if name in read_params("run.train", list[str]):
        fold_of = json.loads(paths.trained_file(name).read_bytes())
        shards = encode_held_out(settings, quotes, fold_of, name)
    else:
        shards = encode_works(encoder, texts, name)
    for work, shard in shards:
        write_shard(shard_path(folder, work), texts[work], shard.vectors, shard.provenance)
    write_pooling(folder, encoder.pooling)
