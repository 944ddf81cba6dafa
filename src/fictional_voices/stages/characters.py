"""Write the report on each work's characters."""

from functools import partial

import polars as pl

from fictional_voices.characters.profile import profile_work
from fictional_voices.characters.shelf import compare_works
from fictional_voices.encoders.one_space import in_one_space
from fictional_voices.encoders.registry import read_encoder
from fictional_voices.fiction.quote_table import works
from fictional_voices.pipeline import paths
from fictional_voices.report.characters.write import write_characters
from fictional_voices.settings import read_params
from fictional_voices.storage.shards import read_pooling, read_shard, shard_path


def main(encoder: str) -> None:
    folder, quotes = paths.VECTORS / encoder, pl.read_parquet(paths.QUOTES)
    pooling, profiles = read_pooling(folder), []
    for work, own in works(quotes).items():
        shard = read_shard(shard_path(folder, work), own["text"].to_list())
        profiles.append(profile_work(own, pooling.alone(shard.vectors), encoder))
    # An encoder that is trained by folds is another for each fold, and has no one space.
    is_one = encoder not in read_params("run.train", list[str])
    spaces = {encoder: partial(in_one_space, read_encoder(encoder).build())} if is_one else {}
    write_characters(compare_works(profiles, quotes, spaces), paths.REPORT / "characters")
