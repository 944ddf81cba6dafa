"""Train one attribution model for each fold."""

from fictional_voices.attribution.benchmark.fold_models import train_folds
from fictional_voices.attribution.speakers.settings import Training
from fictional_voices.pipeline import paths
from fictional_voices.settings import read_params


def main(corpus: str) -> None:
    train_folds(paths.DATA / corpus, read_params("attribution", Training), paths.ATTRIBUTION)
