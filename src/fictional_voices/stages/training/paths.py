"""Where the training pipeline keeps things. These are the paths in `training/dvc.yaml`."""

from pathlib import Path

from fictional_voices.pipeline.paths import DATA

PDNC, LITBANK = DATA / "pdnc", DATA / "litbank"
PARSER = DATA / "parser.safetensors"
LIBRARY, LIBRARY_QUOTES = Path("library.csv"), DATA / "library.parquet"
PACKAGE = Path("../src/fictional_voices")
SHIPPED = PACKAGE / "attribution" / "shipped"


def fold_model(fold: str) -> Path:
    return DATA / "folds" / f"{fold}.safetensors"
