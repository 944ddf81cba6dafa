"""Train a model for each fold of PDNC, and the one that ships."""

from fictional_voices.attribution.benchmark.annotated import (
    FOLDS,
    NEWER,
    read_annotated,
    training_works,
)
from fictional_voices.attribution.training.lesson import Lesson
from fictional_voices.attribution.training.recipe import lessons_of, train_fold
from fictional_voices.attribution.training.settings import Training
from fictional_voices.attribution.training.workers import in_parallel
from fictional_voices.attribution.weights import read_weights
from fictional_voices.settings import read_params
from fictional_voices.stages.training import paths


def main() -> None:
    settings, parser = read_params("attribution", Training), read_weights(paths.PARSER)
    lessons = {
        work: lessons_of(read_annotated(paths.PDNC, work), parser, settings)
        for work in training_works(NEWER)
    }
    in_parallel(_train, ((fold, lessons, settings) for fold in reversed(FOLDS)))


def _train(fold: str, lessons: dict[str, list[Lesson]], settings: Training) -> None:
    # Models pass between processes as files: tensors would need shared memory.
    train_fold(fold, lessons, read_weights(paths.PARSER), settings, paths.fold_model(fold))
