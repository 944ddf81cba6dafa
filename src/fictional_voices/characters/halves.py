"""Random halves of a work's chapters: a voice is sampled in one half and tested in the other.

Nothing sampled is ever tested, so sharing a scene earns nothing.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fictional_voices.characters.speech import Speech
from fictional_voices.vectors import Rows, Vectors

SAMPLE_QUOTES = 10
_SPLITS = 100


@dataclass(frozen=True)
class Halves:
    sampled: NDArray[np.bool_]  # [halves, quotes]
    centre: Vectors  # [halves, width]: the average speaker, since the average quote is the hero's


def split(speech: Speech, speakers: list[Rows], random: np.random.Generator) -> Halves:
    first = random.random((_SPLITS, speech.chapters)).argsort(axis=1) < speech.chapters // 2
    sampled = np.concatenate([first, ~first])[:, speech.chapter_of]
    shares = np.zeros(sampled.shape, np.float32)
    for rows in speakers:
        own = sampled[:, rows] * speech.weights[rows]
        shares[:, rows] = own / own.sum(axis=1, keepdims=True).clip(SAMPLE_QUOTES)
    return Halves(sampled, shares @ speech.vectors / shares.sum(axis=1, keepdims=True).clip(1e-9))
