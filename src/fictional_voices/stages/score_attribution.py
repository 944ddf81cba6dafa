"""Score attribution on the novels that each model has not seen."""

from fictional_voices.attribution.benchmark.accuracy import accuracy_by_work, accuracy_metrics
from fictional_voices.attribution.benchmark.fold_scores import score_folds
from fictional_voices.pipeline import paths
from fictional_voices.storage.files import write_json, write_text


def main(corpus: str) -> None:
    rows, spans = score_folds(paths.DATA / corpus, paths.ATTRIBUTION)
    write_json(paths.METRICS / "attribution.json", accuracy_metrics(rows, spans))
    table = accuracy_by_work(rows).write_csv(float_precision=4)
    write_text(paths.METRICS / "attribution_per_work.csv", table)
