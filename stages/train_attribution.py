"""Train one attribution model for each fold."""

from fictional_voices.attribution.study import train_folds
from fictional_voices.core import paths
from fictional_voices.core.errors import run_stage
from fictional_voices.core.params import load_params


def main(corpus: str) -> None:
    train_folds(paths.DATA / corpus, load_params().attribution, paths.ATTRIBUTION)


if __name__ == "__main__":
    run_stage(main)
