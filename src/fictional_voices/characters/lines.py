"""A character's most typical and most out-of-character lines."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from fictional_voices.characters.speech import Speech
from fictional_voices.vectors import Rows, Vectors, unit

_MOST_LINES = 10  # of each kind
_FEWEST_WORDS, _MOST_WORDS = 8, 100  # a shorter line sounds like anyone; a longer is not quoted


@dataclass(frozen=True)
class Line:
    kind: str  # typical or out of character
    row: int
    margin: float  # likeness to their own voice, less likeness to the nearest other
    nearest_other: int


def telling_lines(
    speech: Speech, speakers: list[Rows], rivals: int, texts: list[str]
) -> Iterator[list[Line]]:
    """For each speaker, against the first few. A guess that is in doubt is no evidence."""
    own, theirs = _voice_scores(speech, speakers, rivals)
    for speaker, rows in enumerate(speakers):
        rows = speech.surely(rows)
        rows = rows[speech.words[rows] >= _FEWEST_WORDS]
        short = rows[speech.words[rows] <= _MOST_WORDS]
        rows = short if len(short) >= _MOST_LINES else rows
        rows = np.array(list({texts[row]: row for row in rows}.values()), np.intp)
        others = np.where(np.arange(theirs.shape[1]) == speaker, -np.inf, theirs[rows])
        margins = own[rows] - others.max(axis=1)
        order = np.argsort(-margins, kind="stable")
        picked = [("typical", i) for i in order[:_MOST_LINES] if margins[i] > 0]
        picked += [("out of character", i) for i in order[::-1][:_MOST_LINES] if margins[i] < 0]
        yield [Line(k, int(rows[i]), float(margins[i]), int(others[i].argmax())) for k, i in picked]


def _voice_scores(speech: Speech, speakers: list[Rows], rivals: int) -> tuple[Vectors, Vectors]:
    """Each line's cosine with its speaker's voice in other chapters, and with each rival's."""
    totals, sizes = speech.sums(speakers)
    centre = (totals / sizes[:, None]).mean(axis=0).astype(np.float32)
    rows = np.concatenate(speakers)
    who = np.repeat(np.arange(len(speakers)), list(map(len, speakers)))
    own = np.zeros(len(speech.vectors), np.float32)
    theirs = np.zeros((len(own), min(rivals, len(speakers))), np.float32)
    for chapter in range(speech.chapters):
        here = speech.chapter_of[rows] == chapter
        heard = np.union1d(who[here], np.arange(theirs.shape[1]))
        sums, counts = speech.sums([rows[here][who[here] == speaker] for speaker in heard])
        voices = unit(totals[heard] - sums - np.outer(sizes[heard] - counts, centre))
        lines = unit(speech.vectors[rows[here]] - centre)
        own[rows[here]] = (lines * voices[heard.searchsorted(who[here])]).sum(axis=1)
        theirs[rows[here]] = lines @ voices[: theirs.shape[1]].T
    return own, theirs
