"""A character's most typical and most out-of-character lines."""

from dataclasses import dataclass

import numpy as np

from fictional_voices.vectors import Rows, Vectors, unit

_SHOWN = 3
_FEWEST_WORDS = 8  # a shorter line sounds like anyone


@dataclass(frozen=True)
class Line:
    kind: str  # typical or out of character
    row: int
    margin: float  # likeness to their own voice, less likeness to the nearest other
    nearest_other: int


def voice_scores(vectors: Vectors, speakers: list[Rows], chapter_of: Rows) -> Vectors:
    """[quotes, speakers]: each quote's cosine with each voice in other chapters."""
    vectors = unit(vectors - np.mean([vectors[rows].mean(axis=0) for rows in speakers], axis=0))
    scores = np.zeros((len(vectors), len(speakers)), np.float32)
    totals = np.stack([vectors[rows].sum(axis=0) for rows in speakers])
    for chapter in np.unique(chapter_of):
        here = chapter_of == chapter
        voices = totals - np.stack([vectors[rows[here[rows]]].sum(axis=0) for rows in speakers])
        scores[here] = vectors[here] @ unit(voices).T
    return scores


def telling_lines(scores: Vectors, speaker: int, rows: Rows, texts: list[str]) -> list[Line]:
    distinct = {texts[row]: row for row in rows if len(texts[row].split()) >= _FEWEST_WORDS}
    rows = np.array(list(distinct.values()), np.intp)
    rivals = scores[rows]
    rivals[:, speaker] = -np.inf
    margins = scores[rows, speaker] - rivals.max(axis=1)
    order = np.argsort(-margins, kind="stable")
    picked = [("typical", i) for i in order[:_SHOWN] if margins[i] > 0]
    picked += [("out of character", i) for i in order[::-1][:_SHOWN] if margins[i] < 0]
    return [
        Line(kind, int(rows[i]), float(margins[i]), int(rivals[i].argmax())) for kind, i in picked
    ]
