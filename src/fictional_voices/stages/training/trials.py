"""Try each fold's model on its own novels, learn confidence from that, and ship the last model."""

from dataclasses import replace

from fictional_voices.attribution.benchmark.annotated import FOLDS, NEWER, read_annotated
from fictional_voices.attribution.benchmark.figures import Scored, figures, figures_by_work
from fictional_voices.attribution.benchmark.trial import Trial, try_model
from fictional_voices.attribution.training.lesson import Lesson
from fictional_voices.attribution.training.recipe import lessons_of, train_confidence
from fictional_voices.attribution.training.settings import Training
from fictional_voices.attribution.training.workers import in_parallel
from fictional_voices.attribution.weights import learned_from, read_weights, write_weights
from fictional_voices.settings import read_params
from fictional_voices.stages.training import paths
from fictional_voices.storage.files import write_json, write_text


def main() -> None:
    settings, parser = read_params("attribution", Training), read_weights(paths.PARSER)
    fold_of = {work: fold for fold, works in FOLDS.items() if fold != NEWER for work in works}
    jobs = (
        (fold, lessons_of(read_annotated(paths.PDNC, work), parser, settings))
        for work, fold in fold_of.items()
    )
    trials: dict[str, list[Trial]] = dict(zip(fold_of, in_parallel(_try, jobs), strict=True))
    confidence = {
        fold: train_confidence(
            marks
            for work in trials
            if fold_of[work] != fold
            for trial in trials[work]
            for marks in (trial.bare, trial.given)
        )
        for fold in FOLDS
    }
    scored = {work: Scored(f, trials[work][0], confidence[f]) for work, f in fold_of.items()}
    write_json(paths.SHIPPED / "folds.json", figures(list(scored.values())))
    write_text(paths.SHIPPED / "folds.csv", figures_by_work(scored).write_csv(float_precision=4))
    shipped = replace(read_weights(paths.fold_model(NEWER)), confidence=confidence[NEWER])
    works = learned_from(paths.PARSER) + learned_from(paths.fold_model(NEWER))
    write_weights(paths.SHIPPED / "attribution.safetensors", shipped, works)


def _try(fold: str, lessons: list[Lesson]) -> list[Trial]:
    model = read_weights(paths.fold_model(fold))
    return [try_model(model, model.survey(a.parse, a.spans), a.gold) for a in lessons]
