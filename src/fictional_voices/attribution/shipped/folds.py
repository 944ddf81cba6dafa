"""What `make train` measured on the five folds, each with a model made as the shipped one is."""

from pathlib import Path

FOLD_FIGURES = Path(__file__).with_name("folds.json")
FOLD_FIGURES_BY_WORK = Path(__file__).with_name("folds.csv")
