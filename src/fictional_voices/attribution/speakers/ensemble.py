"""Several networks as one, and how they read a whole book."""

from dataclasses import dataclass

import numpy as np
import torch

from fictional_voices.attribution.arrays import PersonIds
from fictional_voices.attribution.learned.table import Layout, require
from fictional_voices.attribution.speakers import evidence
from fictional_voices.attribution.speakers.features import PLACES, Features
from fictional_voices.attribution.speakers.presence import is_absent
from fictional_voices.attribution.speakers.tracks import TrackNetwork
from fictional_voices.attribution.speakers.windows import Window, likeliest, make_batch
from fictional_voices.vectors import Vectors

_QUOTES, _CANDIDATES, _WINDOWS_AT_ONCE = 48, 14, 8
_ABSENT = 0.03  # the networks too readily give a stranger's lines to someone known

# By a window's first quote and the speakers known in it: its candidates, and beliefs about them.
WindowBeliefs = dict[tuple[int, bytes], tuple[PersonIds, Vectors]]


def layouts(book: Features) -> dict[str, Layout]:
    tables = {"layout": book.layout, "cells": book.cells, "mentions": book.mentions}
    own = {name: table.layout for name, table in tables.items()}
    return own | {"places": PLACES, "evidence": evidence.EVIDENCE}


@dataclass(frozen=True)
class Ensemble:
    networks: list[TrackNetwork]

    def predict(self, book: Features) -> Vectors:
        """[quotes, people] probabilities: a first pass on context, then one with voices."""
        return self.beliefs(book, self.first_pass(book))

    def first_pass(self, book: Features, known: PersonIds | None = None) -> Vectors:
        """The evidence for a second. It is of whole books, so one network is enough."""
        rough = Ensemble(self.networks[:1]).beliefs(book, evidence.blank(book), known, overlap=1)
        return evidence.gather(book, rough)

    def beliefs(
        self,
        book: Features,
        learned: Vectors,
        known: PersonIds | None = None,
        overlap: int = 2,
        read: WindowBeliefs | None = None,
    ) -> Vectors:
        """`read` keeps each window's beliefs, for another call that differs only in `known`."""
        for name, layout in layouts(book).items():
            require(self.networks[0].layouts.get(name, {}), layout)
        total, length = len(book.scene), min(_QUOTES, len(book.scene))
        known, read = np.full(total, -1) if known is None else known, {} if read is None else read
        starts = [*range(0, total - length, _QUOTES // overlap), total - length]
        keys = [(start, known[start : start + length].tobytes()) for start in starts]
        unread = [key for key in keys if key not in read]
        for i in range(0, len(unread), _WINDOWS_AT_ONCE):
            some = unread[i : i + _WINDOWS_AT_ONCE]
            windows = [_window(book, learned, known, slice(at, at + length)) for at, _ in some]
            for key, window, found in zip(some, windows, self._read(windows), strict=True):
                read[key] = window.people, found
        # A quote is best judged in the middle of a window.
        weights = np.minimum(np.arange(1, length + 1), np.arange(length, 0, -1))[:, None]
        beliefs = np.zeros_like(book.scene)
        for start, (people, found) in zip(starts, map(read.__getitem__, keys), strict=True):
            beliefs[start : start + length, people] += weights * found
        beliefs[is_absent(book.cells) & ~np.isin(np.arange(beliefs.shape[1]), known)] *= _ABSENT
        beliefs[known >= 0] = np.eye(beliefs.shape[1])[known[known >= 0]]
        return np.asarray(beliefs / beliefs.sum(axis=1, keepdims=True))

    @torch.inference_mode()
    def _read(self, windows: list[Window]) -> Vectors:
        batch = make_batch(windows)
        logits = torch.stack([network.eval()(batch)[0][-1] for network in self.networks])
        return logits.softmax(dim=-1).mean(dim=0).numpy()


def _window(book: Features, learned: Vectors, known: PersonIds, rows: slice) -> Window:
    given = evidence.with_known(learned[rows], known[rows])
    people = likeliest(book.scene[rows] + 100 * given[..., evidence.KNOWN], _CANDIDATES)
    return Window(book, rows, people, given[:, people])
