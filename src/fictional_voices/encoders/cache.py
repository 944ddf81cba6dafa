"""Encode works through the embedding cache, so that no work is ever encoded twice."""

import inspect
import os
import threading
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path

import platformdirs
from pydantic import TypeAdapter

from fictional_voices.core import language, vectors
from fictional_voices.core.config import EncoderSettings
from fictional_voices.core.errors import VoicesError
from fictional_voices.core.files import digest
from fictional_voices.core.progress import progress_bar
from fictional_voices.core.shards import DamagedShardError, Shard, read_shard, write_shard
from fictional_voices.encoders.base import Encoder, Progress
from fictional_voices.encoders.cluster import on_cluster
from fictional_voices.encoders.registry import build_encoder

_LIBRARIES = ("torch", "transformers", "sentence-transformers", "scikit-learn", "numba")
_ONE_AT_A_TIME = threading.Lock()
_LOADED: dict[str, Encoder] = {}  # a worker keeps its model from one work to the next


def cache_folder() -> Path:
    return Path(os.environ.get("VOICES_CACHE") or platformdirs.user_cache_dir("fictional-voices"))


def encode_cached(
    encoder: Encoder, texts: Sequence[str], progress: Progress | None = None
) -> Shard:
    key = digest(list(texts), encoder.fingerprint, code_version(encoder))
    path = cache_folder() / f"{key}.parquet"
    try:
        return read_shard(path, texts)
    except DamagedShardError:
        shard = Shard(encoder.encode(texts, progress), encoder.provenance)
        write_shard(path, texts, shard.vectors, shard.provenance)
        return shard


def encode_works(
    encoder: Encoder, texts: Mapping[str, Sequence[str]], label: str = "Encoding"
) -> Iterator[tuple[str, Shard]]:
    """One work at a time, so memory does not grow with the corpus."""
    # Long quotes are cut at a token limit, so they count for no more than 300 characters.
    sizes = {work: sum(min(len(t), 300) + 10 for t in quotes) for work, quotes in texts.items()}
    scheduler = os.environ.get("VOICES_SCHEDULER")
    with progress_bar(label, sizes) as start:
        if scheduler and encoder.settings:
            recipe = encoder.settings.model_dump_json(), code_version(encoder)
            jobs = ((*recipe, work, quotes) for work, quotes in texts.items())
            for work, shard in zip(texts, on_cluster(scheduler, _on_worker, jobs), strict=True):
                start(work)(1)
                yield work, shard
        else:
            for work, quotes in texts.items():
                yield work, encode_cached(encoder.for_work(work), quotes, start(work))


def _on_worker(settings: str, version: str, work: str, texts: Sequence[str]) -> Shard:
    # A model already uses every core, and a tokenizer is not safe across threads.
    with _ONE_AT_A_TIME:
        encoder = build_encoder(TypeAdapter(EncoderSettings).validate_json(settings))
        if code_version(encoder) != version:
            raise VoicesError("a worker has other versions of fictional-voices or its libraries")
        key = digest(encoder.fingerprint)
        if key not in _LOADED:
            _LOADED.clear()
        return encode_cached(_LOADED.setdefault(key, encoder).for_work(work), texts)


def code_version(encoder: Encoder) -> str:
    return _code_version(inspect.getfile(type(encoder)))


@cache
def _code_version(module: str) -> str:
    """A hash of the encoder's family and of what it builds on, less other families."""
    root, file = Path(__file__).parent, Path(module)
    own = [file] if root not in file.parent.parents else file.parent.rglob("*.py")
    files = {root / "base.py", Path(vectors.__file__), Path(language.__file__), *own}
    code = [path.read_text("utf-8") for path in sorted(files) if path.is_file()]
    return digest(code, [version(library).partition("+")[0] for library in _LIBRARIES])
