"""Encode a corpus through the cache, here or on a cluster."""

import os
import threading
from collections.abc import Iterator, Mapping, Sequence

from fictional_voices.encoders.base import Encoder, EncoderSettings
from fictional_voices.encoders.cache import code_version, encode_cached
from fictional_voices.encoders.cluster import on_cluster
from fictional_voices.encoders.progress import progress_bar
from fictional_voices.errors import VoicesError
from fictional_voices.provenance.digests import digest
from fictional_voices.storage.shards import Shard

_ONE_AT_A_TIME = threading.Lock()
_LOADED: dict[str, Encoder] = {}  # a worker keeps its model from one work to the next


def encode_works(
    encoder: Encoder, texts: Mapping[str, Sequence[str]], label: str = "Encoding"
) -> Iterator[tuple[str, Shard]]:
    """One work at a time, so memory does not grow with the corpus."""
    # Long quotes are cut at a token limit, so they count for no more than 300 characters.
    sizes = {work: sum(min(len(t), 300) + 10 for t in quotes) for work, quotes in texts.items()}
    scheduler = os.environ.get("VOICES_SCHEDULER")
    with progress_bar(label, sizes) as start:
        if scheduler and encoder.settings and not encoder.fitted_on:
            recipe = encoder.settings, digest(encoder.fingerprint), code_version(encoder)
            jobs = ((*recipe, work, quotes) for work, quotes in texts.items())
            for work, shard in zip(texts, on_cluster(scheduler, _on_worker, jobs), strict=True):
                start(work)(1)
                yield work, shard
        else:
            for work, quotes in texts.items():
                yield work, encode_cached(encoder.for_work(work), quotes, start(work))


def _on_worker(
    settings: EncoderSettings, key: str, version: str, work: str, texts: Sequence[str]
) -> Shard:
    # A model already uses every core, and a tokenizer is not safe across threads.
    with _ONE_AT_A_TIME:
        if key not in _LOADED:
            _LOADED.clear()
            _LOADED[key] = settings.build()
        if code_version(_LOADED[key]) != version:
            raise VoicesError("a worker has other versions of fictional-voices or its libraries")
        return encode_cached(_LOADED[key].for_work(work), texts)
