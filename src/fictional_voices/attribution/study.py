"""Train and score the fold models. Each takes one core, so results are the same on any number."""

from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl
import torch

from fictional_voices.attribution.annotated import (
    FOLDS,
    NEWER,
    example,
    read_annotated,
    training_works,
)
from fictional_voices.attribution.evaluation import score_novel
from fictional_voices.attribution.model.predict import Model
from fictional_voices.attribution.model.train import Example, train
from fictional_voices.core.config import Attribution
from fictional_voices.corpus.readers.pdnc import Novel

_MOST_WORKERS = 6  # one a fold


def _each(job: Callable[..., Any], arguments: Iterable[tuple[Any, ...]]) -> list[Any]:
    workers = min(torch.get_num_threads(), _MOST_WORKERS)
    with ProcessPoolExecutor(workers, get_context("spawn"), torch.set_num_threads, (1,)) as pool:
        return list(pool.map(job, *zip(*arguments, strict=True)))


def _examples(corpus: Path, works: list[str]) -> dict[str, Example]:
    examples = _each(example, ((novel,) for novel in read_annotated(corpus, works).values()))
    return dict(zip(works, examples, strict=True))


# Models pass between processes as files: tensors would need shared memory.
def _train(books: list[Example], epochs: int, seed: int, path: Path) -> None:
    train(books, epochs, seed).write(path)


def _score(novel: Novel, path: Path) -> tuple[pl.DataFrame, dict[str, int]]:
    return score_novel(novel, Model.read(path))


def train_folds(corpus: Path, settings: Attribution, folder: Path) -> None:
    examples = _examples(corpus, training_works(NEWER))
    books = {fold: [examples[work] for work in training_works(fold)] for fold in FOLDS}
    _each(
        _train,
        ((books[f], settings.epochs, settings.seed, folder / f"{f}.safetensors") for f in FOLDS),
    )


def train_on_everything(corpus: Path, settings: Attribution, networks: int) -> Model:
    """The model for other people's books. It is never scored on PDNC."""
    books = list(_examples(corpus, [work for works in FOLDS.values() for work in works]).values())
    with TemporaryDirectory() as folder:
        paths = [Path(folder) / str(n) for n in range(networks)]
        _each(_train, ((books, settings.epochs, settings.seed + n, p) for n, p in enumerate(paths)))
        models = list(map(Model.read, paths))
    return Model(models[0].vocabulary, [model.networks[0] for model in models])


def score_folds(corpus: Path, folder: Path) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Each novel by the model that has not seen it: a row a quote, and a row a novel."""
    fold_of = {work: fold for fold, works in FOLDS.items() for work in works}
    novels = read_annotated(corpus, list(fold_of))
    jobs = ((novels[work], folder / f"{fold}.safetensors") for work, fold in fold_of.items())
    scored = list(zip(fold_of.items(), _each(_score, jobs), strict=True))
    rows = (r.with_columns(work=pl.lit(w), fold=pl.lit(f)) for (w, f), (r, _) in scored)
    return pl.concat(rows), pl.DataFrame({"fold": f, **spans} for (_, f), (_, spans) in scored)
