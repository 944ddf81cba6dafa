"""Build one experiment's queries and targets."""

import polars as pl

from fictional_voices.core import paths
from fictional_voices.core.errors import run_stage
from fictional_voices.core.files import write_json
from fictional_voices.core.params import load_params
from fictional_voices.experiments.build import build_sets
from fictional_voices.experiments.statistics import set_statistics


def main(experiment: str) -> None:
    params = load_params()
    quotes = pl.read_parquet(paths.QUOTES)
    sets = build_sets(quotes, params.experiments[experiment], params.targets.chapter_gap)
    sets.write(paths.SETS / experiment)
    write_json(paths.SETS / experiment / "statistics.json", set_statistics(sets))


if __name__ == "__main__":
    run_stage(main)
