"""Random halves of a work's chapters: a voice is sampled in one half and tested in the other.

Nothing sampled is ever tested, so sharing a scene earns nothing.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fictional_voices.vectors import Rows, Vectors

SAMPLE_QUOTES = 10
FEWEST_QUOTES = 20
FEWEST_CHAPTERS = 3
_SPLITS = 100


@dataclass(frozen=True)
class Halves:
    """Reversing the first axis gives each half's complement."""

    sampled: NDArray[np.bool_]  # [halves, quotes]
    counts: Vectors  # [halves, speakers]
    centre: Vectors  # [halves, width]: the average speaker, since the average quote is the hero's
    voices: Vectors  # [halves, speakers, width]: each speaker's mean, less the centre


def split(
    vectors: Vectors, speakers: list[Rows], chapter_of: Rows, random: np.random.Generator
) -> Halves:
    chapters = chapter_of.max() + 1
    first = random.random((_SPLITS, chapters)).argsort(axis=1) < chapters // 2
    sampled = np.concatenate([first, ~first[::-1]])[:, chapter_of]
    counts = np.stack([sampled[:, rows].sum(axis=1) for rows in speakers], 1).astype(np.float32)
    means = np.stack([sampled[:, rows].astype(np.float32) @ vectors[rows] for rows in speakers], 1)
    means /= counts.clip(1)[..., None]
    weights = counts.clip(max=SAMPLE_QUOTES)
    centre = np.einsum("hs,hsd->hd", weights, means) / weights.sum(axis=1, keepdims=True).clip(1)
    return Halves(sampled, counts, centre, means - centre[:, None])
