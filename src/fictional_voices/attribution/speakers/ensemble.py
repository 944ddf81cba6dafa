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


def layouts(book: Features) -> dict[str, Layout]:
    tables = {"layout": book.layout, "cells": book.cells, "mentions": book.mentions}
    own = {name: table.layout for name, table in tables.items()}
    return own | {"places": PLACES, "evidence": evidence.EVIDENCE}


@dataclass(frozen=True)
class Ensemble:
    networks: list[TrackNetwork]

    def predict(self, book: Features, known: PersonIds | None = None) -> Vectors:
        """[quotes, people] probabilities: a first pass on context, then one with voices."""
        return self.beliefs(book, self.first_pass(book, known), known)

    def first_pass(self, book: Features, known: PersonIds | None = None) -> Vectors:
        """The evidence for a second. It is of whole books, so one network is enough."""
        rough = Ensemble(self.networks[:1]).beliefs(book, evidence.blank(book), known, overlap=1)
        return evidence.gather(book, rough)

    @torch.inference_mode()
    def beliefs(
        self, book: Features, learned: Vectors, known: PersonIds | None = None, overlap: int = 2
    ) -> Vectors:
        for name, layout in layouts(book).items():
            require(self.networks[0].layouts.get(name, {}), layout)
        known = np.full(len(book.scene), -1) if known is None else known
        total, length = len(book.scene), min(_QUOTES, len(book.scene))
        learned = evidence.with_known(learned, known)
        scene = book.scene + 100 * learned[..., evidence.KNOWN]
        windows = []
        for start in [*range(0, total - length, _QUOTES // overlap), total - length]:
            rows = slice(start, start + length)
            people = likeliest(scene[rows], _CANDIDATES)
            windows.append(Window(book, rows, people, learned[rows, people]))
        # A quote is best judged in the middle of a window.
        weights = np.minimum(np.arange(1, length + 1), np.arange(length, 0, -1))[:, None]
        beliefs = np.zeros_like(book.scene)
        for i in range(0, len(windows), _WINDOWS_AT_ONCE):
            batch = make_batch(some := windows[i : i + _WINDOWS_AT_ONCE])
            logits = torch.stack([network.eval()(batch)[0][-1] for network in self.networks])
            found = logits.softmax(dim=-1).mean(dim=0).numpy()
            for window, belief in zip(some, found, strict=True):
                beliefs[window.rows, window.people] += weights * belief
        beliefs[is_absent(book.cells) & ~learned[..., evidence.KNOWN].any(axis=0)] *= _ABSENT
        beliefs[known >= 0] = np.eye(beliefs.shape[1])[known[known >= 0]]
        return np.asarray(beliefs / beliefs.sum(axis=1, keepdims=True))
