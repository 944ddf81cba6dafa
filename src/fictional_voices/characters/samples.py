"""Equal-sized samples of each character's speech.

Every character is judged on samples of the same number of quotes, against other
chapters. Talking a lot then earns nothing, and neither does sharing a scene.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fictional_voices.core.vectors import Rows, Vectors, unit

SAMPLE_QUOTES = 10
FEWEST_QUOTES = 20
FEWEST_CHAPTERS = 3
_DRAWS = 200


@dataclass(frozen=True)
class Samples:
    voices: Vectors  # [draws, width]
    chapters: NDArray[np.bool_]  # [draws, chapters]: those that each sample drew on


def centred(vectors: Vectors, speakers: list[Rows]) -> Vectors:
    """Less the average speaker, not the average quote, which is mostly the hero's."""
    centre = np.mean([vectors[rows].mean(axis=0) for rows in speakers], axis=0)
    return unit(vectors - centre)


def draw_samples(
    vectors: Vectors, rows: Rows, chapter_of: Rows, random: np.random.Generator
) -> Samples | None:
    """None when the character says too little outside any one sample's chapters."""
    own, counts = np.unique(chapter_of[rows], return_counts=True)
    if len(rows) < FEWEST_QUOTES or len(own) < FEWEST_CHAPTERS:
        return None
    picks = []
    for _ in range(_DRAWS):
        order = random.permutation(len(own))
        needed = int(np.searchsorted(counts[order].cumsum(), SAMPLE_QUOTES)) + 1
        half = own[order[: max(needed, len(own) // 2)]]
        if len(half) < len(own):
            pool = rows[np.isin(chapter_of[rows], half)]
            picks.append(random.choice(pool, SAMPLE_QUOTES, replace=False))
    if not picks:
        return None
    used = np.zeros((len(picks), chapter_of.max() + 1), bool)
    np.put_along_axis(used, chapter_of[np.array(picks)], True, axis=1)
    return Samples(unit(vectors[np.array(picks)].sum(axis=1)), used)
