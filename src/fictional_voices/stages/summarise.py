"""Gather the scores into the tables kept in git."""

import polars as pl

from fictional_voices.experiments.summaries import summary_tables
from fictional_voices.fiction.quote_table import about_works
from fictional_voices.pipeline import paths
from fictional_voices.pipeline.scores import read_scores, remove_other_scores
from fictional_voices.settings import read_params
from fictional_voices.storage.files import write_text


def main() -> None:
    experiments = read_params("run.experiments", list[str])
    encoders = read_params("run.encoders", list[str])
    remove_other_scores(experiments, encoders)
    about = about_works(pl.read_parquet(paths.QUOTES))
    for name, table in summary_tables(read_scores(experiments, encoders), about).items():
        write_text(paths.METRICS / f"{name}.csv", table.write_csv(float_precision=4))
