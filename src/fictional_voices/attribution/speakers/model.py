"""A trained model, and how it reads a book."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import safetensors.torch
import torch

from fictional_voices.attribution.arrays import PersonIds
from fictional_voices.attribution.speakers import evidence
from fictional_voices.attribution.speakers.features import Features, extract
from fictional_voices.attribution.speakers.tracks import TrackNetwork
from fictional_voices.attribution.speakers.windows import Window, likeliest, look_up, make_batch
from fictional_voices.fiction.book import Book, Quote
from fictional_voices.fiction.character import Character
from fictional_voices.storage.files import write_bytes
from fictional_voices.vectors import Vectors

SHIPPED_SPEAKERS = Path(__file__).with_name("speakers.safetensors")
_QUOTES, _CANDIDATES = 48, 14
_TEMPERATURE = 1.2  # a network is too sure of itself on books that it has not seen


@dataclass(frozen=True)
class SpeakerModel:
    vocabulary: dict[str, int]
    networks: list[TrackNetwork]

    def probabilities(
        self, book: Book, quotes: list[Quote], cast: list[Character], known: PersonIds
    ) -> Vectors:
        return self.predict(extract(book.text, quotes, cast, book.chapter_starts), known)

    def predict(self, book: Features, known: PersonIds | None = None) -> Vectors:
        """[quotes, people] probabilities: a first pass on context, then one with voices."""
        return self.beliefs(book, self.first_pass(book, known), known)

    def first_pass(
        self, book: Features, known: PersonIds | None = None, overlap: int = 2
    ) -> Vectors:
        """The evidence for a second."""
        return evidence.gather(book, self.beliefs(book, evidence.blank(book), known, overlap))

    @torch.inference_mode()
    def beliefs(
        self, book: Features, learned: Vectors, known: PersonIds | None = None, overlap: int = 2
    ) -> Vectors:
        known = np.full(len(book.scene), -1) if known is None else known
        total, words = len(book.scene), look_up(book, self.vocabulary)
        length = min(_QUOTES, total)
        learned = evidence.with_known(learned, known)
        scene = book.scene + 100 * learned[..., evidence.KNOWN] + learned[..., evidence.TAG_WORD]
        windows = []
        for start in [*range(0, total - length, _QUOTES // overlap), total - length]:
            rows = slice(start, start + length)
            people = likeliest(scene[rows], _CANDIDATES)
            windows.append(Window(book, words, rows, people, learned[rows, people]))
        # A quote is best judged in the middle of a window.
        weights = np.minimum(np.arange(1, length + 1), np.arange(length, 0, -1))[:, None]
        beliefs = np.zeros_like(book.scene)
        for i in range(0, len(windows), 32):
            batch = make_batch(windows[i : i + 32])
            logits = torch.stack([network.eval()(batch)[-1] for network in self.networks])
            found = (logits / _TEMPERATURE).softmax(dim=-1).mean(dim=0).numpy()
            for window, belief in zip(windows[i : i + 32], found, strict=True):
                beliefs[window.rows, window.people] += weights * belief
        beliefs[known >= 0] = np.eye(beliefs.shape[1])[known[known >= 0]]
        return np.asarray(beliefs / beliefs.sum(axis=1, keepdims=True))

    def write(self, path: Path) -> None:
        about = {"words": list(self.vocabulary), "sizes": [n.sizes for n in self.networks]}
        tensors = torch.nn.ModuleList(self.networks).state_dict()
        write_bytes(path, safetensors.torch.save(tensors, {"about": json.dumps(about)}))

    @classmethod
    def read(cls, path: Path = SHIPPED_SPEAKERS) -> Self:
        with safetensors.safe_open(path, "pt") as file:
            about = json.loads(file.metadata()["about"])
        networks = [TrackNetwork(*sizes) for sizes in about["sizes"]]
        torch.nn.ModuleList(networks).load_state_dict(safetensors.torch.load_file(path))
        return cls({word: i for i, word in enumerate(about["words"], 1)}, networks)
