"""Time several ways to the same vectors, and print them beside ours."""

import time
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from benchmarks.tables import header, row
from fictional_voices.vectors import unit

OURS, EXACT = "fictional-voices", "sentence-transformers, defaults"


def race(title: str, jobs: Mapping[str, Callable[[], Any]], tokens: int, rounds: int) -> None:
    """A job gives its vectors, or None. Once warm they take turns, so drift hits all alike."""
    vectors = {name: job() for name, job in jobs.items()}
    times = np.array([[seconds(job) for job in jobs.values()] for _ in range(rounds)])
    taken = dict(zip(jobs, np.median(times, axis=0), strict=True))
    header(title, "Tokens a second", "Our rate over it", "Mean cosine to float32", "Lowest")
    for name, found in vectors.items():
        accuracy = ["", ""]
        if found is not None:
            cosines = (unit(found) * unit(vectors[EXACT])).sum(axis=1)
            accuracy = [f"{cosines.mean():.4f}", f"{cosines.min():.4f}"]
        row(name, f"{tokens / taken[name]:,.0f}", f"{taken[name] / taken[OURS]:.2f}", *accuracy)


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start
