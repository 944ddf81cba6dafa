"""Jobs in parallel. Each takes one core, so results are the same on any number."""

from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any

import torch

_MOST_WORKERS = 6  # one a fold


def in_parallel(job: Callable[..., Any], arguments: Iterable[tuple[Any, ...]]) -> list[Any]:
    workers = min(torch.get_num_threads(), _MOST_WORKERS)
    with ProcessPoolExecutor(workers, get_context("spawn"), torch.set_num_threads, (1,)) as pool:
        return list(pool.map(job, *zip(*arguments, strict=True)))
