"""Cut books into runs of quotes, each with its likeliest speakers, for the network."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import torch

from fictional_voices.attribution.arrays import PersonIds, WordIds
from fictional_voices.attribution.speakers.features import Features, word_class
from fictional_voices.attribution.speakers.links import KINDS
from fictional_voices.attribution.speakers.tracks import Batch
from fictional_voices.vectors import Vectors


@dataclass(frozen=True)
class Window:
    features: Features
    words: WordIds  # from `look_up`
    rows: slice
    people: PersonIds  # the candidates; the first stands for anyone else
    evidence: Vectors  # [quotes, candidates, n]: what an earlier pass or the user adds


def look_up(features: Features, vocabulary: Mapping[str, int]) -> WordIds:
    """[words, 2]: each of the book's words as an index (0 if unknown) and a class."""
    return np.array([(vocabulary.get(w.lower(), 0), word_class(w)) for w in features.words])


def likeliest(scene: Vectors, count: int) -> PersonIds:
    return np.argsort(-scene.sum(axis=0), kind="stable")[:count]


def make_batch(windows: list[Window]) -> Batch:
    """The windows must be of one length."""
    width = max(len(window.people) for window in windows)
    parts: dict[str, list[np.ndarray]] = {name: [] for name in Batch.__dataclass_fields__}
    for n, window in enumerate(windows):
        book, rows, people = window.features, window.rows, window.people
        padding = ((0, 0), (0, width - len(people)), (0, 0))
        cells = np.concatenate([book.cells[rows, people], window.evidence], axis=-1)
        parts["cells"].append(np.pad(cells, padding)[None])
        parts["kinds"].append(np.pad(book.kinds[rows, people], padding)[None])
        parts["absent"].append((np.arange(width) >= len(people))[None, None])
        parts["quote_words"].append(window.words[book.quote_words[rows]][None])
        parts["quote_numbers"].append(book.quote_numbers[rows][None])

        links = slice(*book.link_quote.searchsorted([rows.start, rows.stop]))
        # Someone who is not a candidate counts as "anyone else"; kinds come after candidates.
        slot = np.r_[np.zeros(book.cells.shape[1], np.intp), width + np.array(KINDS)[::-1]]
        slot[people] = np.arange(len(people))
        quote = n * len(cells) + book.link_quote[links] - rows.start
        parts["link_slot"].append(quote * (width + len(KINDS)) + slot[book.link_target[links]])
        parts["link_words"].append(window.words[book.link_words[links]])
        parts["link_places"].append(book.link_places[links])
    return Batch(**{name: torch.from_numpy(np.concatenate(part)) for name, part in parts.items()})
