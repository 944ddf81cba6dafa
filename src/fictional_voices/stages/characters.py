"""Write the report on each work's characters."""

import polars as pl

from fictional_voices.characters.profile import profile_work
from fictional_voices.fiction.quote_table import works
from fictional_voices.pipeline import paths
from fictional_voices.report.characters_page import write_characters
from fictional_voices.storage.shards import read_pooling, read_shard, shard_path


def main(encoder: str) -> None:
    folder = paths.VECTORS / encoder
    pooling, profiles = read_pooling(folder), []
    for work, quotes in works(pl.read_parquet(paths.QUOTES)).items():
        shard = read_shard(shard_path(folder, work), quotes["text"].to_list())
        profiles.append(profile_work(quotes, pooling.alone(shard.vectors), encoder))
    write_characters(profiles, paths.REPORT / "characters")
