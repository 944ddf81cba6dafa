"""Who else a query was taken for, and which of its quotes misled."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from fictional_voices.experiments.scoring.auc import ranks
from fictional_voices.experiments.scoring.spaces import Space
from fictional_voices.vectors import Rows, Vectors, unit


class Standing(NamedTuple):
    rank: float  # of its own speaker, by cosine; a tie counts half
    rival: int  # the nearest of the other targets
    margin: float  # its own speaker's similarity, less the rival's
    misleading: int | None  # the row of its quote that most favours the rival


def standings(
    space: Space, cosines: Vectors, members: Sequence[Rows], targets: Vectors, own: Rows
) -> Iterator[Standing]:
    directions = unit(targets)
    for scores, rows, speaker, rank in zip(cosines, members, own, ranks(cosines, own), strict=True):
        rival = int(np.where(np.arange(len(scores)) == speaker, -np.inf, scores).argmax())
        misleading = None
        if space.quotes is not None:
            towards = space.quotes[rows] @ (directions[rival] - directions[speaker])
            misleading = int(rows[towards.argmax()])
        yield Standing(float(rank), rival, float(scores[speaker] - scores[rival]), misleading)
