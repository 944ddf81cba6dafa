"""Build one experiment's queries and targets."""

import polars as pl

from fictional_voices.experiments.set_sizes import set_statistics
from fictional_voices.experiments.splits import ExperimentSettings, Targets, build_sets
from fictional_voices.pipeline import paths
from fictional_voices.settings import read_params
from fictional_voices.storage.files import write_json


def main(experiment: str) -> None:
    settings = read_params(f"experiments.{experiment}", ExperimentSettings)
    quotes = pl.read_parquet(paths.QUOTES)
    sets = build_sets(quotes, settings, read_params("targets", Targets).chapter_gap)
    sets.write(paths.SETS / experiment)
    write_json(paths.set_sizes_file(experiment), set_statistics(sets))
