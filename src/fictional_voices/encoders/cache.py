"""The embedding cache. A work's vectors are known by everything that made them."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from typing import TYPE_CHECKING

from fictional_voices.encoders.base import Encoder, Progress
from fictional_voices.provenance.digests import digest
from fictional_voices.provenance.imports import code_digest
from fictional_voices.storage.cache_folder import cache_folder
from fictional_voices.storage.cache_limit import make_room, mark_used
from fictional_voices.storage.shards import DamagedShardError, Shard, read_shard, write_shard

if TYPE_CHECKING:
    import polars as pl

_LIBRARIES = "numba numpy scikit-learn scipy sentence-transformers tokenizers torch transformers"


def encode_cached(
    encoder: Encoder, texts: Sequence[str], progress: Progress | None = None
) -> Shard:
    taught = [_table_digest(quotes) for quotes in encoder.fitted_on]
    key = digest(list(texts), encoder.fingerprint, code_version(encoder), taught)
    path = cache_folder() / f"{key}.parquet"
    mark_used(path)
    with suppress(DamagedShardError):
        return read_shard(path, texts)
    shard = Shard(encoder.encode(texts, progress), encoder.provenance)
    write_shard(path, texts, shard.vectors, shard.provenance)
    make_room(path)
    return shard


def _table_digest(quotes: "pl.DataFrame") -> str:
    return hashlib.sha256(quotes.write_ndjson().encode()).hexdigest()


def code_version(encoder: Encoder) -> str:
    """Of the encoder's family and what it builds on, and of no other family."""
    return module_version(type(encoder).__module__)


@cache
def module_version(module: str) -> str:
    libraries = [version(library).partition("+")[0] for library in _LIBRARIES.split()]
    return digest(code_digest(module), libraries)
