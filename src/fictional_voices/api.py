"""The Python API. `fictional_voices` exports these names."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl

from fictional_voices.attribution.readable import read_book
from fictional_voices.encoders.base import Encoder
from fictional_voices.errors import VoicesError
from fictional_voices.pipeline.defaults import params_here
from fictional_voices.reading.columns import Columns
from fictional_voices.reading.corpus import read_quotes
from fictional_voices.workflows.bench import Bench, Candidate, Experiments, Folds
from fictional_voices.workflows.choose_encoder import encoder_named
from fictional_voices.workflows.evaluate import By, check_by, compare_scores, headlines, results_by
from fictional_voices.workflows.read import predict_afresh

Place = str | PathLike[str]


def read_corpus(
    path: Place | Sequence[Place],
    *,
    speaker: str | None = None,
    text: str | None = None,
    chapter: str | Sequence[str] = (),
    work: str | None = None,
    aliases: Place | None = None,
) -> pl.DataFrame:
    """The quote table of files or folders: one row a quote, in reading order.

    `speaker`, `text`, `chapter` and `work` name a table's columns where they are not the
    usual ones. `aliases` is a table of `name` and `aliases` that merges speakers.
    """
    paths = [path] if isinstance(path, str | PathLike) else path
    columns = Columns.given(speaker, text, chapter, work)
    return read_quotes(
        map(Path, paths), columns, Path(aliases) if aliases else None, predict=predict_afresh
    )


def attribute(book: Place, cast: Place | None = None) -> pl.DataFrame:
    """The quote table of a plain book, with predicted speakers and their `confidence`.

    `parts` has the `start`, `end` and `text` of each stretch of a quote, without the narration.

    `cast` is a table of name, aliases and gender; without one, a cast is proposed.
    """
    from fictional_voices.workflows.predict import as_corpus, attribute_only

    path, cast_file = Path(book), Path(cast) if cast else None
    attributed = attribute_only(path, read_book(path), cast_file)
    return as_corpus(attributed).with_columns(attributed.table["parts"])


def load_encoder(name_or_model: Place, **settings: Any) -> Encoder:
    """An encoder by its name, built in or in this folder's study, or a hub model or folder.

    `settings` are keys of its entry in `params.yaml`, such as `max_tokens=32`.
    """
    return encoder_named(str(name_or_model), params_here(), settings)


def evaluate(
    corpus: pl.DataFrame,
    encoder: Candidate,
    *,
    by: By | None = None,
    experiments: Experiments | None = None,
    train: bool | None = None,
    folds: Folds | None = None,
    **settings: Mapping[str, Any],
) -> pl.DataFrame:
    """One row for each experiment that the corpus supports: its queries and its AUCs.

    `corpus` needs the columns work, chapter, speaker and text. `encoder` is a name, a loaded
    encoder, any object with `encode(texts)`, or an array with a vector for each row.
    `by` gives a row a "query", or with 95% intervals a "work", "role" or "experiment".
    `experiments` are names, or names with the settings to change. `targets`, `scoring` and
    `report` change those sections of `params.yaml`. A class with `fit(quotes)`, a name in
    `run.train`, or with `train` any name, is fitted once for each of `folds`: a file, or a
    dictionary from work to fold.
    """
    check_by(by)
    bench = Bench.of(corpus, experiments, folds, settings, traced=by == "query")
    scores = bench.scores(encoder, True if train is None and folds is not None else train)
    if by == "query":
        return bench.in_own_terms(scores)
    return results_by(by, scores, bench.quotes, bench.params) if by else headlines(scores)


def compare(
    corpus: pl.DataFrame,
    a: Candidate,
    b: Candidate,
    *,
    experiments: Experiments | None = None,
    train: tuple[bool | None, bool | None] = (None, None),
    folds: Folds | None = None,
    **settings: Mapping[str, Any],
) -> pl.DataFrame:
    """A paired test of two encoders, a row for each experiment and measure: `a` less `b`.

    The arguments are those of `evaluate`, and `train` has a value for each encoder.
    """
    if not isinstance(train, tuple | list) or len(train) != 2:
        raise VoicesError("train takes a value for each encoder, such as (True, False)")
    bench = Bench.of(corpus, experiments, folds, settings)
    names = [given if isinstance(given, str) else side for given, side in ((a, "a"), (b, "b"))]
    names = ["a", "b"] if names[0] == names[1] else names
    scores = dict(zip(names, map(bench.scores, (a, b), train), strict=True))
    return compare_scores(scores, bench.quotes, bench.params)
