"""Score the shipped model on LitBank's test books, given each whole book and no cast."""

import polars as pl

from fictional_voices.attribution.benchmark.annotated import (
    as_annotated,
    litbank_opening,
    litbank_works,
)
from fictional_voices.attribution.benchmark.figures import rounded
from fictional_voices.attribution.benchmark.marking import marks_summary
from fictional_voices.attribution.benchmark.trial import bare_text
from fictional_voices.attribution.training.recipe import as_lesson
from fictional_voices.attribution.weights import read_weights
from fictional_voices.pipeline.paths import METRICS
from fictional_voices.stages.training import paths
from fictional_voices.storage.files import write_json, write_text


def main() -> None:
    model, marks = read_weights(paths.SHIPPED / "attribution.safetensors"), {}
    for work in litbank_works("test"):
        if (opening := litbank_opening(paths.LITBANK, work)).quotes:
            lesson = as_lesson(as_annotated(work, opening), model.parser)
            found = bare_text(model, model.survey(lesson.parse, lesson.spans), lesson.gold)
            marks[work] = found.with_confidence(model.confidence)
    write_json(METRICS / "litbank.json", rounded(marks_summary(pl.concat(marks.values()))))
    by_work = pl.DataFrame({"work": work, **marks_summary(rows)} for work, rows in marks.items())
    write_text(METRICS / "litbank_per_work.csv", by_work.write_csv(float_precision=4))
