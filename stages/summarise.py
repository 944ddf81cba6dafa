"""Gather the scores into the tables kept in git."""

from fictional_voices.core import paths
from fictional_voices.core.errors import run_stage
from fictional_voices.core.files import write_text
from fictional_voices.core.params import load_params
from fictional_voices.scoring.summaries import read_scores, summary_tables


def main() -> None:
    run = load_params().run
    for name, table in summary_tables(read_scores(run.experiments, run.encoders)).items():
        write_text(paths.METRICS / f"{name}.csv", table.write_csv(float_precision=4))


if __name__ == "__main__":
    run_stage(main)
