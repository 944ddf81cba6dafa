"""Quote vectors on disk: one Parquet shard a work, beside the encoder's pooling."""

import json
import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import safetensors.numpy

from fictional_voices.errors import VoicesError
from fictional_voices.provenance.digests import digest
from fictional_voices.storage.files import write_bytes
from fictional_voices.vectors import Pooling, Vectors

_POOLING = "pooling.safetensors"


class DamagedShardError(VoicesError):
    """The file is absent, cut short, altered, or made from other quotes."""


@dataclass(frozen=True)
class Shard:
    vectors: Vectors
    provenance: dict[str, object]


def shard_path(folder: Path, work: str) -> Path:
    return folder / f"{_file_stem(work)}.parquet"


def write_shard(
    path: Path, texts: Sequence[str], vectors: Vectors, provenance: Mapping[str, object]
) -> None:
    vectors = np.ascontiguousarray(vectors, dtype=np.float32)
    values = pa.Array.from_buffers(pa.float32(), vectors.size, [None, pa.py_buffer(vectors)])
    column = pa.FixedSizeListArray.from_arrays(values, vectors.shape[1])
    encoder = json.dumps(provenance, sort_keys=True)
    checksum = zlib.crc32(vectors.data, zlib.crc32(encoder.encode()))
    metadata = {"encoder": encoder, "texts": digest(list(texts)), "checksum": str(checksum)}
    sink = pa.BufferOutputStream()
    table = pa.Table.from_arrays([column], ["vector"], metadata=metadata)
    pq.write_table(table, sink, use_dictionary=False, write_statistics=False)
    write_bytes(path, sink.getvalue())


def read_shard(path: Path, texts: Sequence[str]) -> Shard:
    """The vectors of exactly these texts, or an error: never other vectors."""
    try:
        table = pq.ParquetFile(path).read()
        metadata = table.schema.metadata
        values = table["vector"].combine_chunks().flatten()
        vectors = np.asarray(np.from_dlpack(values), np.float32).reshape(len(table), -1)
        intact = int(metadata[b"checksum"]) == zlib.crc32(
            vectors.data, zlib.crc32(metadata[b"encoder"])
        )
        if intact and metadata[b"texts"].decode() == digest(list(texts)):
            return Shard(vectors, json.loads(metadata[b"encoder"]))
    except (pa.ArrowException, OSError, KeyError, ValueError, TypeError):
        pass
    raise DamagedShardError(
        f"{path} is missing, damaged, or made from other quotes. Run `dvc repro` to rebuild it."
    )


def write_pooling(folder: Path, pooling: Pooling) -> None:
    head = {"weight": pooling.weight, "bias": pooling.bias}
    tensors = {name: tensor for name, tensor in head.items() if tensor is not None}
    write_bytes(folder / _POOLING, safetensors.numpy.save(tensors, {"kind": pooling.kind}))


def read_pooling(folder: Path) -> Pooling:
    with safetensors.safe_open(folder / _POOLING, "np") as file:
        head = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        return Pooling(file.metadata()["kind"], **head)


def _file_stem(name: str) -> str:
    """A file name for a work: its own name if that is safe, and never another work's."""
    safe = re.sub(r"[^A-Za-z0-9_-]+", "_", name)[:80]
    return name if safe == name else f"{safe}-{digest(name)[:8]}"
