"""Write the report on each work's characters."""

import polars as pl

from fictional_voices.characters.profile import profile_work
from fictional_voices.core import paths
from fictional_voices.core.errors import run_stage
from fictional_voices.core.quotes import works
from fictional_voices.core.shards import read_pooling, read_shard, shard_path
from fictional_voices.report.characters import write_characters


def main(encoder: str) -> None:
    folder = paths.VECTORS / encoder
    pooling, profiles = read_pooling(folder), []
    for work, quotes in works(pl.read_parquet(paths.QUOTES)).items():
        shard = read_shard(shard_path(folder, work), quotes["text"].to_list())
        profiles.append(profile_work(quotes, pooling.alone(shard.vectors), encoder))
    write_characters(profiles, paths.REPORT / "characters")


if __name__ == "__main__":
    run_stage(main)
