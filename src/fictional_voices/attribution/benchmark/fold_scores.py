"""Score each novel with the model that has not seen it."""

from pathlib import Path

import polars as pl

from fictional_voices.attribution.benchmark.accuracy import score_novel
from fictional_voices.attribution.benchmark.annotated import FOLDS, read_annotated
from fictional_voices.attribution.benchmark.workers import in_parallel
from fictional_voices.attribution.speakers.model import SpeakerModel
from fictional_voices.reading.formats.pdnc import Novel


def _score(novel: Novel, path: Path) -> tuple[pl.DataFrame, dict[str, int]]:
    return score_novel(novel, SpeakerModel.read(path))


def score_folds(corpus: Path, folder: Path) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Each novel by the model that has not seen it: a row a quote, and a row a novel."""
    fold_of = {work: fold for fold, works in FOLDS.items() for work in works}
    novels = read_annotated(corpus, list(fold_of))
    jobs = ((novels[work], folder / f"{fold}.safetensors") for work, fold in fold_of.items())
    scored = list(zip(fold_of.items(), in_parallel(_score, jobs), strict=True))
    rows = (r.with_columns(work=pl.lit(w), fold=pl.lit(f)) for (w, f), (r, _) in scored)
    return pl.concat(rows), pl.DataFrame({"fold": f, **spans} for (_, f), (_, spans) in scored)
