"""Each work's vectors, from whatever a user gives as an encoder."""

from collections.abc import Iterator, Mapping
from typing import Any, Protocol

import numpy as np
import polars as pl
from numpy.typing import ArrayLike
from scipy.sparse import issparse

from fictional_voices.encoders.base import Encoder, checked
from fictional_voices.encoders.corpus_encoding import encode_works
from fictional_voices.errors import VoicesError
from fictional_voices.experiments.folds import by_fold
from fictional_voices.experiments.scoring.spaces import MeanSpace, Space, make_space
from fictional_voices.fiction.quote_table import complete, texts_by_work, works

Spaces = Iterator[tuple[pl.DataFrame, Space]]


class Encodes(Protocol):
    def encode(self, texts: list[str], /) -> ArrayLike: ...


def spaces(quotes: pl.DataFrame, encoder: Encodes) -> Spaces:
    parts, texts = works(quotes), texts_by_work(quotes)
    if isinstance(encoder, Encoder):
        taught = {work for table in encoder.fitted_on for work in complete(table)["work"].unique()}
        if seen := sorted(taught & set(parts)):
            raise VoicesError(
                f"this encoder was fitted on {seen[0]}, so its score there would mean nothing. "
                "Pass one that is not fitted, with train=True"
            )
        for work, shard in encode_works(encoder, texts):
            yield parts[work], make_space(shard.vectors, encoder.pooling)
    else:  # nothing says when a stranger's vectors change, so they are not cached
        for work, lines in texts.items():
            yield parts[work], MeanSpace(checked(encoder.encode(lines), len(lines)))


def held_out_spaces(quotes: pl.DataFrame, given: Any, fold_of: Mapping[str, str]) -> Spaces:
    """Each fold has a new encoder: an object, or a copy of one, may know the answers already."""
    build = given.settings.build if isinstance(given, Encoder) and given.settings else given
    if not callable(build) or (hasattr(build, "encode") and not isinstance(build, type)):
        raise VoicesError(
            "to train an encoder, pass its name, its class, or a function that makes a new one, "
            "such as lambda: Mine(scale=2)"
        )
    for others, own in by_fold(quotes, fold_of):
        if not hasattr(fresh := build(), "fit"):
            raise VoicesError(f"{type(fresh).__name__} has no method fit(quotes) to train it by")
        fresh.fit(others)
        yield from spaces(own, fresh)


def given_spaces(quotes: pl.DataFrame, vectors: Any, ids: pl.Series) -> Spaces:
    """`ids` are those of the vectors' rows, which the table may have in another order."""
    try:
        vectors = vectors.to_list() if isinstance(vectors, pl.Series) else vectors
        array = checked(vectors.toarray() if issparse(vectors) else vectors, len(ids))
    except (TypeError, ValueError):
        raise VoicesError(
            f"this {type(vectors).__name__} is neither an encoder nor a vector for each quote"
        ) from None
    row_of = {quote: row for row, quote in enumerate(ids)}
    for part in works(quotes).values():
        yield part, MeanSpace(array[np.array([row_of[quote] for quote in part["quote_id"]])])
