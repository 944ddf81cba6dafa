"""Where a study keeps things. These are the paths in `dvc.yaml`."""

from pathlib import Path

DATA = Path("data")
FINGERPRINTS = DATA / "fingerprints"
QUOTES = DATA / "quotes.parquet"
ENCODERS = DATA / "encoders"
SETS = DATA / "sets"
VECTORS = DATA / "vectors"
SCORES = DATA / "scores"
METRICS = Path("metrics")
REPORT = Path("report")
OUTPUTS = (FINGERPRINTS, QUOTES, ENCODERS, SETS, VECTORS, SCORES, METRICS, REPORT)
FOLDS = Path("folds.csv")
CUSTOM = Path("custom")
PIPELINE = Path("dvc.yaml")
LOCK = Path("dvc.lock")


def model_file(encoder: str) -> Path:
    return ENCODERS / encoder / "model.json"


def trained_file(encoder: str) -> Path:
    return ENCODERS / encoder / "folds.json"


def set_sizes_file(experiment: str) -> Path:
    return SETS / experiment / "statistics.json"


def scores_file(experiment: str, encoder: str) -> Path:
    return SCORES / experiment / f"{encoder}.parquet"


def metrics_file(experiment: str, encoder: str) -> Path:
    return METRICS / experiment / f"{encoder}.json"
