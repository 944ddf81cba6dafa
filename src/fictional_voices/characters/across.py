"""Who sounds like whom in another work."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl

from fictional_voices.vectors import Rows, Vectors, unit

_MOST_PEOPLE, _MOST_OF_A_WORK, _MOST_LINES = 120, 10, 100

# From each work's texts and some rows of them, to those rows' vectors in one space
OneSpace = Callable[[Sequence[tuple[list[str], Rows]]], Vectors]


def likeness_across(
    works: Mapping[str, pl.DataFrame], voices: Mapping[str, Mapping[str, Rows]], encode: OneSpace
) -> list[dict[str, Any]]:
    """The cosine of each two main characters of different works, the likest first.

    `voices` has the lines of each work's characters, the most talkative first.
    """
    places = [
        (rank, work, name)
        for work, people in voices.items()
        for rank, name in enumerate(list(people)[:_MOST_OF_A_WORK])
    ]
    taken = set(sorted(places, key=lambda place: place[0])[:_MOST_PEOPLE])
    people = [place[1:] for place in places if place in taken]
    lines = {(work, name): _spread(voices[work][name]) for work, name in people}
    wanted = {w: [rows for (work, _), rows in lines.items() if work == w] for w, _ in people}
    if len(wanted) < 2:
        return []
    vectors = encode([(works[w]["text"].to_list(), np.concatenate(r)) for w, r in wanted.items()])
    parts = np.split(vectors, np.cumsum(list(map(len, lines.values())))[:-1])
    means = np.array([part.mean(axis=0) for part in parts])
    centred = unit(means - means.mean(axis=0) * (len(means) > 2))
    is_across = np.array([[a != b for b, _ in people] for a, _ in people])
    cosines = np.where(is_across, centred @ centred.T, -np.inf)
    nearest = cosines.argmax(axis=1)
    rows = [
        {"work": people[i][0], "character": people[i][1]}
        | {"other_work": people[j][0], "other": people[j][1], "likeness": float(cosines[i, j])}
        | {"nearest": bool(nearest[i] == j), "mutual": bool(nearest[i] == j and nearest[j] == i)}
        for i, j in np.argwhere(is_across)
    ]
    return sorted(rows, key=lambda row: -row["likeness"])


def _spread(rows: Rows) -> Rows:
    return rows[np.linspace(0, len(rows), min(len(rows), _MOST_LINES), endpoint=False, dtype=int)]
