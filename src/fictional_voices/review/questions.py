"""Which line to ask about next, and how much is left to put right."""

from collections.abc import Container
from itertools import accumulate, pairwise
from math import hypot, sqrt

from fictional_voices.export.network import LONGEST_PAUSE
from fictional_voices.fiction.book import Span
from fictional_voices.review.draft import Draft, Line


def errors_left(draft: Draft) -> float:
    return sum(1 - line.confidence for line in draft.lines.values())


def next_question(draft: Draft, skipped: Container[Span] = ()) -> Span | None:
    """The line whose answer should put most lines right, itself among them.

    Wrong guesses come in runs, since two who take turns are swapped together. So a line is worth
    its own doubt, and that of each neighbour that is torn between the same people.
    """
    lines = list(draft.lines.values())
    doubts = [1 - line.confidence for line in lines]
    ties = [_tie(*pair) for pair in pairwise(lines)]
    behind, ahead = _carried(doubts, ties), _carried(doubts[::-1], ties[::-1])[::-1]
    worth = {
        span: doubt + min(1, 2 * doubt) * (before + after)
        for span, doubt, before, after in zip(draft.lines, doubts, behind, ahead, strict=True)
        if doubt and span not in skipped
    }
    return max(worth, key=worth.__getitem__, default=None)


def _carried(doubts: list[float], ties: list[float]) -> list[float]:
    """The doubt of the earlier lines that reaches each."""
    steps = zip(doubts, ties, strict=False)
    return list(accumulate(steps, lambda reach, step: step[1] * (reach + step[0]), initial=0.0))


def _tie(first: Line, second: Line) -> float:
    least, most = sorted((1 - first.confidence, 1 - second.confidence))
    if not least or second.parts[0][0] - first.parts[-1][1] > LONGEST_PAUSE:
        return 0
    one, other = ({n: sqrt(abs(p - p * p)) for n, p in x.likely} for x in (first, second))
    shared = sum(spread * other.get(name, 0) for name, spread in one.items())
    return shared and shared / hypot(*one.values()) / hypot(*other.values()) * sqrt(least / most)
