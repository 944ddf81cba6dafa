"""Score the shipped model on the newer novels, beside what training measured on the five folds."""

import json

import polars as pl

from fictional_voices.attribution.benchmark.annotated import FOLDS, NEWER, read_annotated
from fictional_voices.attribution.benchmark.figures import Scored, figures, figures_by_work
from fictional_voices.attribution.benchmark.trial import try_model
from fictional_voices.attribution.shipped.folds import FOLD_FIGURES, FOLD_FIGURES_BY_WORK
from fictional_voices.attribution.shipped.surveying import shipped_model, survey
from fictional_voices.pipeline import paths
from fictional_voices.storage.files import write_json, write_text


def main(corpus: str) -> None:
    model, scored = shipped_model(), {}
    assert model.confidence
    for work in FOLDS[NEWER]:
        novel = read_annotated(paths.DATA / corpus, work)
        scored[work] = Scored(NEWER, try_model(model, survey(novel.book), novel), model.confidence)
    found = json.loads(FOLD_FIGURES.read_bytes()) | figures(list(scored.values()), "newer_")
    write_json(paths.METRICS / "attribution.json", found)
    newer = figures_by_work(scored)
    table = pl.concat([pl.read_csv(FOLD_FIGURES_BY_WORK, schema=newer.schema), newer])
    write_text(paths.METRICS / "attribution_per_work.csv", table.write_csv(float_precision=4))
