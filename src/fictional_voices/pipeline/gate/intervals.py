"""How sure each change is: the same works, scored at the base and now."""

import io

import polars as pl

from fictional_voices.experiments.scoring.queries import AUCS
from fictional_voices.experiments.uncertainty import TOO_FEW, Reporting, interval
from fictional_voices.pipeline.git import git
from fictional_voices.pipeline.paths import METRICS

_PER_WORK = METRICS / "per_work.csv"
_KEYS = ["experiment", "encoder", "work"]


def paired_intervals(commit: str, settings: Reporting) -> dict[str, str]:
    """By metric, over the works that both have. Empty where either has no such table."""
    before = git("show", f"{commit}:./{_PER_WORK.as_posix()}")
    if not before or not _PER_WORK.exists():
        return {}
    try:
        old, new = _works(before.encode()), _works(_PER_WORK.read_bytes())
    except pl.exceptions.PolarsError:  # the gate says that it is not as it was written
        return {}
    found = {}
    for (experiment, encoder), works in new.join(old, on=_KEYS).group_by(*_KEYS[:2]):
        for measure in AUCS:
            gaps = works[measure] - works[f"{measure}_right"]
            if gaps.abs().sum():
                bounds = interval(gaps, works["author"], settings)
                text = "{:+.4f} to {:+.4f}".format(*bounds) if bounds else TOO_FEW
                found[f"{experiment}/{encoder}/{measure}"] = text
    return found


def _works(table: bytes) -> pl.DataFrame:
    rows = pl.read_csv(io.BytesIO(table), infer_schema=False)
    author = pl.col("author" if "author" in rows.columns else "work").first().alias("author")
    return rows.group_by(_KEYS).agg(pl.col(AUCS).cast(pl.Float64).mean(), author).sort(_KEYS)
