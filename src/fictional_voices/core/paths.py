"""Where a study keeps things. These are the paths in `dvc.yaml`."""

from pathlib import Path

DATA = Path("data")
QUOTES = DATA / "quotes.parquet"
ENCODERS = DATA / "encoders"
SETS = DATA / "sets"
VECTORS = DATA / "vectors"
ATTRIBUTION = DATA / "attribution"
METRICS = Path("metrics")
REPORT = Path("report")

# In a folder of results: the marks of `voices analyse` and `voices attribute`
ANALYSED = ".analysed"
ATTRIBUTED = ".written.json"


def results_for(source: Path) -> Path:
    """The usual folder for what the commands make of a user's file."""
    return Path(f"{source.stem}-voices")


def scores(experiment: str, encoder: str) -> Path:
    return DATA / "scores" / experiment / f"{encoder}.parquet"


def metrics(experiment: str, encoder: str) -> Path:
    return METRICS / experiment / f"{encoder}.json"
