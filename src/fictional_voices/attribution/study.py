"""Train and score the fold models. Each takes one core, so results are the same on any number."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import polars as pl
import torch
from joblib import Parallel, cpu_count, delayed

from fictional_voices.attribution.annotated import (
    FOLDS,
    NEWER,
    example,
    read_annotated,
    training_works,
)
from fictional_voices.attribution.evaluation import score_novel
from fictional_voices.attribution.model.predict import Model
from fictional_voices.attribution.model.train import train
from fictional_voices.core.config import Attribution

_MOST_WORKERS = 6


def _each(job: Callable[..., Any], arguments: Iterable[tuple[Any, ...]]) -> list[Any]:
    def alone(*values: Any) -> Any:
        torch.set_num_threads(1)
        return job(*values)

    return list(Parallel(min(cpu_count(), _MOST_WORKERS))(delayed(alone)(*a) for a in arguments))


def _examples(corpus: Path, works: list[str]) -> dict[str, Any]:
    examples = _each(example, ((novel,) for novel in read_annotated(corpus, works).values()))
    return dict(zip(works, examples, strict=True))


def train_folds(corpus: Path, settings: Attribution, folder: Path) -> None:
    examples = _examples(corpus, training_works(NEWER))
    jobs = (
        ([examples[w] for w in training_works(f)], settings.epochs, settings.seed) for f in FOLDS
    )
    for fold, model in zip(FOLDS, _each(train, jobs), strict=True):
        model.write(folder / f"{fold}.safetensors")


def train_on_everything(corpus: Path, settings: Attribution, networks: int) -> Model:
    """The model for other people's books. It is never scored on PDNC."""
    books = list(_examples(corpus, [work for works in FOLDS.values() for work in works]).values())
    models = _each(train, ((books, settings.epochs, settings.seed + n) for n in range(networks)))
    return Model(models[0].vocabulary, [model.networks[0] for model in models])


def score_folds(corpus: Path, folder: Path) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Each novel by the model that has not seen it: a row a quote, and a row a novel."""
    fold_of = {work: fold for fold, works in FOLDS.items() for work in works}
    novels = read_annotated(corpus, list(fold_of))
    jobs = ((novels[w], Model.read(folder / f"{f}.safetensors")) for w, f in fold_of.items())
    scored = list(zip(fold_of.items(), _each(score_novel, jobs), strict=True))
    rows = (r.with_columns(work=pl.lit(w), fold=pl.lit(f)) for (w, f), (r, _) in scored)
    return pl.concat(rows), pl.DataFrame({"fold": f, **spans} for (_, f), (_, spans) in scored)
