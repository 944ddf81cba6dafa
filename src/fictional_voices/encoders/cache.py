"""Encode works through the embedding cache, so that no work is ever encoded twice."""

import inspect
import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path

import platformdirs

from fictional_voices.core import vectors
from fictional_voices.core.files import digest
from fictional_voices.core.progress import progress_bar
from fictional_voices.core.shards import DamagedShardError, Shard, read_shard, write_shard
from fictional_voices.encoders.base import Encoder, Progress

_LIBRARIES = ("torch", "transformers", "sentence-transformers", "scikit-learn")


def cache_folder() -> Path:
    return Path(os.environ.get("VOICES_CACHE") or platformdirs.user_cache_dir("fictional-voices"))


def encode_cached(
    encoder: Encoder, texts: Sequence[str], progress: Progress | None = None
) -> Shard:
    key = digest(list(texts), encoder.provenance, _code_version(inspect.getfile(type(encoder))))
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
    with progress_bar(label, sizes) as advance:
        for work, quotes in texts.items():
            yield work, encode_cached(encoder.for_work(work), quotes, advance(work))


@cache
def _code_version(module: str) -> str:
    """A hash of the encoder's family and of what it builds on, less other families."""
    root, file = Path(__file__).parent, Path(module)
    own = [file] if root not in file.parent.parents else file.parent.glob("*.py")
    files = {root / "base.py", Path(vectors.__file__), *own}
    code = [path.read_text("utf-8") for path in sorted(files) if path.is_file()]
    return digest(code, [version(library) for library in _LIBRARIES])
