"""Score attribution on the novels that each model has not seen."""

from fictional_voices.attribution.evaluation import per_work, summarise
from fictional_voices.attribution.study import score_folds
from fictional_voices.core import paths
from fictional_voices.core.errors import run_stage
from fictional_voices.core.files import write_json, write_text


def main(corpus: str) -> None:
    rows, spans = score_folds(paths.DATA / corpus, paths.ATTRIBUTION)
    write_json(paths.METRICS / "attribution.json", summarise(rows, spans))
    table = per_work(rows).write_csv(float_precision=4)
    write_text(paths.METRICS / "attribution_per_work.csv", table)


if __name__ == "__main__":
    run_stage(main)
