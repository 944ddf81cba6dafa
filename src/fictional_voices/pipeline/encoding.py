"""A study's vectors. An encoder that is trained is made afresh for each fold."""

from collections.abc import Iterator, Mapping

import polars as pl

from fictional_voices.encoders.base import EncoderSettings
from fictional_voices.encoders.corpus_encoding import encode_works
from fictional_voices.experiments.folds import by_fold
from fictional_voices.fiction.quote_table import texts_by_work
from fictional_voices.storage.shards import Shard


def encode_held_out(
    settings: EncoderSettings, quotes: pl.DataFrame, fold_of: Mapping[str, str], label: str
) -> Iterator[tuple[str, Shard]]:
    for others, own in by_fold(quotes, fold_of):
        yield from encode_works(settings.build().fit(others), texts_by_work(own), label)
