"""What a notebook asks for, as parameters and scores."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Self

import polars as pl
from numpy.typing import ArrayLike

from fictional_voices.encoders.base import Encoder
from fictional_voices.errors import VoicesError, suggest
from fictional_voices.experiments.folds import folds_by_work, read_folds
from fictional_voices.fiction.quote_table import complete
from fictional_voices.pipeline import paths
from fictional_voices.pipeline.defaults import in_study, params_here
from fictional_voices.pipeline.params import Params
from fictional_voices.settings import changed
from fictional_voices.workflows.choose_encoder import encoder_named
from fictional_voices.workflows.evaluate import run_experiments
from fictional_voices.workflows.spaces import Encodes, given_spaces, held_out_spaces, spaces

Candidate = str | PathLike[str] | Encodes | Callable[[], Encodes] | ArrayLike
Experiments = Sequence[str] | Mapping[str, Mapping[str, Any]]
Folds = str | PathLike[str] | Mapping[str, object]
_SECTIONS = ("targets", "scoring", "report")


@dataclass(frozen=True)
class Bench:
    corpus: pl.DataFrame  # as it was given, with ids
    quotes: pl.DataFrame
    params: Params
    folds: Folds | None

    @classmethod
    def of(
        cls,
        corpus: pl.DataFrame,
        experiments: Experiments | None,
        folds: Folds | None,
        settings: Mapping[str, Any],
        traced: bool = False,
    ) -> Self:
        for key in settings.keys() - set(_SECTIONS):
            raise VoicesError(f"unknown setting '{key}'{suggest(key, list(_SECTIONS))}")
        changes = dict(settings)
        if experiments is not None:
            names = [experiments] if isinstance(experiments, str) else list(experiments)
            changes["run"] = {"experiments": names}
            changes["experiments"] = experiments if isinstance(experiments, Mapping) else {}
        corpus = _identified(corpus, traced)
        return cls(corpus, complete(corpus), changed(params_here(), changes), folds)

    def scores(self, candidate: Candidate, train: bool | None = None) -> pl.DataFrame:
        given: Any = candidate
        if isinstance(given, str | PathLike):
            given = encoder_named(str(given), self.params)
        if train is None and isinstance(given, Encoder):
            train = given.must_learn and not given.fitted_on
        if train or isinstance(given, type) or (callable(given) and not hasattr(given, "encode")):
            found = held_out_spaces(self.quotes, given, self._fold_of())
        elif hasattr(given, "encode"):
            found = spaces(self.quotes, given)
        else:
            found = given_spaces(self.quotes, given, self.corpus["quote_id"].cast(pl.String))
        return run_experiments(self.quotes, found, self.params)

    def in_own_terms(self, queries: pl.DataFrame) -> pl.DataFrame:
        """With the ids and chapters as the given table has them, so that the two join."""
        ids, kind = self.corpus["quote_id"], self.corpus.schema["quote_id"]
        first = pl.col("quote_ids").list.first()
        chapter = first.replace_strict(ids.cast(pl.String), self.corpus["chapter"])
        return queries.with_columns(
            pl.col("quote_ids").cast(pl.List(kind)),
            pl.col("misleading_quote").cast(kind),
            chapter=pl.when(pl.col("chapter").is_not_null()).then(chapter),
        )

    def _fold_of(self) -> dict[str, str]:
        match self.folds:
            case None:
                given = read_folds(paths.FOLDS) if in_study() and paths.FOLDS.exists() else {}
            case Mapping():
                given = {str(work): str(fold) for work, fold in self.folds.items()}
            case str() | PathLike():
                given = read_folds(Path(self.folds))
            case _:
                raise VoicesError("folds is a file, or a dictionary from each work to its fold")
        fold_of, listed = folds_by_work(self.quotes, given), set(map(str.casefold, given))
        for work in fold_of if self.folds is not None else ():
            if work.casefold() not in listed:
                raise VoicesError(f"folds has no fold for '{work}'{suggest(work, list(given))}")
        return fold_of


def _identified(corpus: pl.DataFrame, traced: bool) -> pl.DataFrame:
    if not isinstance(corpus, pl.DataFrame):
        return complete(corpus)  # which says what it should be
    if "quote_id" in corpus.columns:
        if corpus["quote_id"].drop_nulls().n_unique() == len(corpus):
            return corpus
        if traced:  # new ids in place of faulty ones would join to the wrong quotes
            raise VoicesError(
                "some rows share a quote_id, or have none: give each its own, or drop that column"
            )
    return corpus.drop("quote_id", strict=False).with_row_index("quote_id")
