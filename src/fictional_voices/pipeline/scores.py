"""A study's files of per-query scores. Each records the model and the sets that made it."""

import json
from typing import Any

import polars as pl

from fictional_voices.pipeline import paths
from fictional_voices.storage.files import remove, write_parquet


def write_scores(experiment: str, encoder: str, scores: pl.DataFrame) -> None:
    made_by = {"model": paths.model_file(encoder), "set_sizes": paths.set_sizes_file(experiment)}
    about = {key: file.read_text("utf-8") for key, file in made_by.items()}
    write_parquet(paths.scores_file(experiment, encoder), scores, about)


def read_scores(experiments: list[str], encoders: list[str]) -> pl.DataFrame:
    return pl.concat(
        pl.read_parquet(paths.scores_file(experiment, encoder)).with_columns(
            experiment=pl.lit(experiment), encoder=pl.lit(encoder)
        )
        for experiment in experiments
        for encoder in encoders
    )


def recorded(key: str, experiment: str, encoder: str) -> Any:
    return json.loads(pl.read_parquet_metadata(paths.scores_file(experiment, encoder))[key])


def remove_other_scores(experiments: list[str], encoders: list[str]) -> None:
    """Another branch may have left some, which DVC would hash with the folder."""
    listed = {paths.scores_file(x, encoder) for x in experiments for encoder in encoders}
    for file in set(paths.SCORES.glob("*/*.parquet")) - listed:
        remove(file)
