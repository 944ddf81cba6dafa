"""Cut books into runs of quotes, each with its likeliest speakers, for the network."""

from dataclasses import dataclass

import numpy as np
import torch

from fictional_voices.attribution.arrays import MentionIds, PersonIds
from fictional_voices.attribution.speakers.features import Features
from fictional_voices.attribution.speakers.tracks import OF_STATES, Batch
from fictional_voices.attribution.text.states import as_floats
from fictional_voices.vectors import Vectors


@dataclass(frozen=True)
class Window:
    features: Features
    rows: slice
    people: PersonIds  # the candidates; the first stands for anyone else
    evidence: Vectors  # [quotes, candidates, n]: what an earlier pass or the user adds


def likeliest(scene: Vectors, count: int) -> PersonIds:
    return np.argsort(-scene.sum(axis=0), kind="stable")[:count]


def make_batch(windows: list[Window]) -> Batch:
    """The windows must be of one length."""
    width = max(len(window.people) for window in windows)
    parts: dict[str, list[np.ndarray]] = {name: [] for name in Batch.__dataclass_fields__}
    for n, window in enumerate(windows):
        book, rows, people = window.features, window.rows, window.people
        cells = np.concatenate([book.cells.values[rows, people], window.evidence], axis=-1)
        padding = (0, 0), (0, width - len(people)), (0, 0)
        parts["cells"].append(np.pad(cells, padding)[None])
        parts["absent"].append((np.arange(width) >= len(people))[None, None])
        parts["layout"].append(book.layout.values[rows][None])

        quote, slot = np.nonzero(book.links[rows] >= 0)
        at = book.links[rows][quote, slot]
        parts["link_shares"].append(np.pad(_shares(book, at, people), padding))
        parts["link_quote"].append(n * len(cells) + quote)
        parts["link_states"].append(as_floats(book.states[at, :OF_STATES]))
        parts["link_numbers"].append(book.mentions.values[at])
        parts["link_places"].append(book.places[rows][quote, slot].astype(np.intp))
    return Batch(**{name: torch.from_numpy(np.concatenate(part)) for name, part in parts.items()})


def _shares(book: Features, at: MentionIds, people: PersonIds) -> Vectors:
    """[links, candidates, SHARES]. Someone who is not a candidate counts as "anyone else"."""
    named = (book.named[at, None] == people).astype(np.float32)
    named[:, 0] = (book.named[at] >= 0) - named[:, 1:].sum(axis=1)
    refers = book.refers[at[:, None], people].astype(np.float32)
    refers[:, 0] = book.refers[at].sum(axis=1, dtype=np.float32) - refers[:, 1:].sum(axis=1)
    alike = book.unnamed_gender[at] @ book.gender[people].T
    return np.stack([named, refers, alike, book.namesakes[at[:, None], people]], axis=-1)
