"""Do groups of characters speak differently? Characters are permuted, each within their work."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from fictional_voices.fiction.character import name_key
from fictional_voices.fiction.traits import Traits
from fictional_voices.vectors import Rows, Values

LEVEL = 0.05
_SHUFFLES, _COMMONEST, _SHOWN, _MOST_GROUPS = 1999, 300, 8, 12


@dataclass(frozen=True)
class Voices:
    """The characters of one work who speak enough to be judged."""

    traits: list[Traits]
    likeness: Values
    words: list[Counter[str]]


@dataclass(frozen=True)
class GroupTest:
    column: str
    sizes: dict[str, int]  # characters, by group
    p: float | None  # None if they are so few that no difference could show
    words: list[dict[str, Any]]


def group_tests(works: Sequence[Voices]) -> Iterator[GroupTest]:
    """One for each column that puts two or more characters in each of a few groups."""
    for column in dict.fromkeys(key for w in works for traits in w.traits for key in traits):
        cells = [traits.get(column, "") for work in works for traits in work.traits]
        spelling = {name_key(cell): cell for cell in reversed(cells)}
        given = np.array([spelling[name_key(cell)] for cell in cells], object)
        sizes = {name: n for name, n in Counter(given).most_common() if name and n > 1}
        if not 2 <= len(sizes) <= _MOST_GROUPS:
            continue
        kept = np.flatnonzero([cell in sizes for cell in given])
        group = np.array([list(sizes).index(cell) for cell in given[kept]])
        work = np.repeat(np.arange(len(works)), [len(w.traits) for w in works])[kept]
        draws = np.random.default_rng(0).random((_SHUFFLES, len(kept)))
        shuffled = np.r_[[group], group[(work + draws).argsort(axis=1)]]
        members = shuffled == np.arange(len(sizes))[:, None, None]  # [groups, shuffles, people]
        ends = np.cumsum([0, *(len(w.traits) for w in works)])
        inside = [kept[work == n] - ends[n] for n in range(len(works))]
        apart = np.zeros(len(shuffled))
        for n, own in enumerate(inside):
            apart += _apartness(works[n].likeness[np.ix_(own, own)], members[..., work == n])
        counts = [w.words[n] for w, own in zip(works, inside, strict=True) for n in own]
        words, largest = _words(counts, work, members, list(sizes))
        # Either may show it. Only words can agree from one work to the next.
        either = np.max([(s - s.mean()) / max(s.std(), 1e-9) for s in (apart, largest)], axis=0)
        p, least = (np.mean(either >= top - 1e-5) for top in (either[0], either.max()))
        yield GroupTest(column, sizes, float(p) if least <= LEVEL else None, words)


def _apartness(likeness: Values, members: np.ndarray) -> Values:
    """[shuffles]: how much more alike the pairs within a group are than the usual pair."""
    others = ~np.eye(len(likeness), dtype=bool)
    if not others.any():
        return np.zeros(members.shape[1])
    # Someone who is like everybody says nothing for their group.
    usual = (likeness * others).sum(axis=1) / others.sum(axis=1)
    excess = (likeness - usual - usual[:, None] + usual.mean()) * others
    within = ((members @ excess) * members).sum(axis=2)
    return np.asarray((within / members.sum(axis=2).clip(1)).sum(axis=0))


def _words(
    counts: list[Counter[str]], work: Rows, members: np.ndarray, names: list[str]
) -> tuple[list[dict[str, Any]], Values]:
    """Each group's words; and for each shuffle the largest z, which any word's `p` goes by.

    Each character counts once.
    """
    users = Counter(word for own in counts for word in own)
    common = [word for word, n in users.most_common(_COMMONEST) if n >= 3]
    rates = np.array([[own[word] / max(own.total(), 1) for word in common] for own in counts])
    if not common:
        return [], np.zeros(members.shape[1])
    roots = np.sqrt(rates)
    for n in np.unique(work):
        roots[work == n] -= roots[work == n].mean(axis=0)
    roots /= roots.std(axis=0).clip(1e-9)
    sizes = members[:, 0].sum(axis=1)
    z = (members @ roots) / np.sqrt(sizes * (1 - sizes / len(work)))[:, None, None]
    largest = z.max(axis=(0, 2))
    words = [
        {
            "group": name,
            "word": common[i],
            "rate": rates[own, i].mean(),
            "rate_of_others": rates[~own, i].mean(),
            "z": scores[i],
            "p": np.mean(largest >= scores[i] - 1e-9),
        }
        for name, scores, own in zip(names, z[:, 0], members[:, 0], strict=True)
        for i in np.argsort(-scores, kind="stable")[:_SHOWN]
        if scores[i] >= 1.96
    ]
    return words, largest
