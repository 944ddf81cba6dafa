"""Write the study's report."""

import json

import polars as pl

from fictional_voices.core import paths
from fictional_voices.core.errors import run_stage
from fictional_voices.core.params import load_params
from fictional_voices.report.study.results import Results
from fictional_voices.report.study.write import write_study
from fictional_voices.scoring.summaries import read_scores


def main() -> None:
    params = load_params()
    experiments, encoders = params.run.experiments, params.run.encoders
    results = Results(
        read_scores(experiments, encoders),
        pl.read_parquet(paths.QUOTES, columns=["work", "title", "author"]),
        {x: json.loads((paths.SETS / x / "statistics.json").read_bytes()) for x in experiments},
        {e: json.loads((paths.ENCODERS / e / "model.json").read_bytes()) for e in encoders},
        params.report,
    )
    departures = []
    if params.corpus.mask_names:
        departures.append("The characters' names are masked in the quotes, unlike in the paper.")
    if gap := params.targets.chapter_gap:
        departures.append(
            f"Targets leave out {gap} chapter(s) beside the query, unlike in the paper."
        )
    write_study(results, paths.REPORT / "study", departures)


if __name__ == "__main__":
    run_stage(main)
