"""Write the study's report."""

import polars as pl

from fictional_voices.experiments.splits import Targets
from fictional_voices.experiments.uncertainty import Reporting
from fictional_voices.pipeline import paths
from fictional_voices.pipeline.scores import read_scores, recorded
from fictional_voices.report.experiments.results import Results
from fictional_voices.report.experiments.write import write_experiments
from fictional_voices.settings import read_params


def main() -> None:
    experiments = read_params("run.experiments", list[str])
    encoders = read_params("run.encoders", list[str])
    results = Results(
        read_scores(experiments, encoders),
        pl.read_parquet(paths.QUOTES),
        {x: recorded("set_sizes", x, encoders[0]) for x in experiments},
        {e: recorded("model", experiments[0], e) for e in encoders},
        read_params("report", Reporting),
    )
    departures = []
    if read_params("corpus.mask_names", bool):
        departures.append("The characters' names are masked in the quotes, unlike in the paper.")
    if gap := read_params("targets", Targets).chapter_gap:
        departures.append(
            f"Targets leave out {gap} chapter(s) beside the query, unlike in the paper."
        )
    write_experiments(results, paths.REPORT / "study", departures)
