"""Spread works over a Dask cluster. Each worker runs the same code as one machine would."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from fictional_voices.errors import VoicesError

Result = TypeVar("Result")


def on_cluster(
    address: str, job: Callable[..., Result], arguments: Iterable[tuple[Any, ...]]
) -> Iterator[Result]:
    """Results in order, with only a few in flight, so memory does not grow with the corpus."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise VoicesError('a cluster needs the extra: pip install ".[cluster]"') from None
    try:
        client: Any = Client(address, timeout=15, set_as_default=False)
    except (OSError, ValueError):
        raise VoicesError(f"no Dask scheduler answers at {address}") from None
    with client:
        waiting, running = iter(arguments), deque[Any]()
        while True:
            room = 2 * max(sum(client.nthreads().values()), 4) - len(running)
            for values in islice(waiting, max(room, 0)):
                running.append(client.submit(_within, Path.cwd(), job, values, pure=False))
            if not running:
                return
            try:
                yield running.popleft().result()
            except KilledWorker:
                raise VoicesError(
                    "one work keeps killing its worker: give them more memory"
                ) from None


def _within(folder: Path, job: Callable[..., Result], values: tuple[Any, ...]) -> Result:
    """Paths in params.yaml are relative to the study, which a cluster's nodes share."""
    if folder.is_dir():
        os.chdir(folder)
    return job(*values)
