"""Which device a model runs on: the one that `VOICES_DEVICE` names, or a GPU that works."""

import os
import re
import sys
import warnings
from functools import cache

import torch

from fictional_voices.errors import VoicesError


def choose_device() -> str:
    asked = os.environ.get("VOICES_DEVICE", "").strip().lower()
    if asked in ("", "auto"):
        return _best()
    if not re.fullmatch(r"cpu|mps|cuda(:\d+)?", asked):
        raise VoicesError(f"VOICES_DEVICE is '{asked}'; expected cpu, cuda, cuda:N, mps or auto")
    if asked != "cpu" and (problem := _trial(asked)):
        raise VoicesError(f"VOICES_DEVICE is {asked}, which torch cannot use ({problem})")
    return asked


@cache  # so that it is said once
def _best() -> str:
    gpu = "cuda" if torch.cuda.is_available() else "mps" if torch.mps.is_available() else None
    if gpu and (problem := _trial(gpu)):
        print(
            f"This build of torch cannot use the GPU ({problem}), so the processor is used.",
            file=sys.stderr,
        )
        return "cpu"
    return gpu or "cpu"


def _trial(device: str) -> str | None:
    """Why it fails, if it does. torch calls a GPU available even with no kernels for it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            ones = torch.ones(8, 8, device=device)
            (ones @ ones).softmax(dim=0).sum().item()
    except (RuntimeError, AssertionError) as error:  # the second, from a build without CUDA
        return str(error).strip().split("\n")[0][:160]
    return None
