"""Each word in its context, as two thirds of RoBERTa read it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, pairwise
from typing import Self

import numpy as np
import torch

from fictional_voices.attribution.arrays import Counts, States
from fictional_voices.attribution.text.words import CLOSE, OPEN, PARAGRAPH, Words
from fictional_voices.encoders.transformer.inference.network import TokenIds
from fictional_voices.encoders.transformer.plain import PlainEncoder, PlainModel
from fictional_voices.vectors import Vectors

BACKBONE = PlainModel(
    model="FacebookAI/roberta-base",
    revision="e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    layer=8,
    max_tokens=384,
)
WIDTH = 384
_STEPS = 24  # of an 8-bit state, to a standard deviation
_LONGEST_WORD = 12  # tokens
_WINDOWS_AT_ONCE = 64


@cache
def backbone() -> PlainEncoder:
    return BACKBONE.build()


@dataclass(frozen=True)
class Whitening:
    """To the `WIDTH` directions in which words differ most, each at the same scale."""

    mean: Vectors
    axes: Vectors  # [the backbone's width, WIDTH]

    @classmethod
    def fit(cls, texts: list[Words]) -> Self:
        states = np.concatenate([part for words in texts for part in Windows(words).read()])
        spreads, axes = np.linalg.eigh(np.cov(states.T))
        kept = axes[:, ::-1][:, :WIDTH] / np.sqrt(spreads[::-1][:WIDTH])
        return cls(states.mean(axis=0), kept.astype(np.float32))

    def states(self, words: Words) -> States:
        mean, axes = torch.from_numpy(self.mean), torch.from_numpy(self.axes * _STEPS)
        parts = ((torch.from_numpy(part) - mean) @ axes for part in Windows(words).read())
        return torch.cat([p.round().clamp(-127, 127).to(torch.int8) for p in parts]).numpy()


def as_floats(states: States) -> Vectors:
    return np.asarray(states.astype(np.float32) / _STEPS)


@dataclass(frozen=True)
class Windows:
    """A book in stretches that the backbone can take, cut between paragraphs where possible."""

    words: Words

    @cached_property
    def _pieces(self) -> list[TokenIds]:
        """Each word's tokens, which depend on whether a space precedes it."""
        words = self.words
        gaps = zip([0, *words.ends.tolist()], words.starts.tolist(), strict=False)
        spelt = [
            " " + form
            if words.text[start:end].strip("_")
            and before not in (PARAGRAPH, OPEN)
            and form not in (CLOSE, "'s")
            else form
            for (start, end), before, form in zip(
                gaps, [PARAGRAPH, *words.forms], words.forms, strict=False
            )
        ]
        distinct = list(set(spelt))
        ids = backbone().tokenizer(distinct, add_special_tokens=False)["input_ids"]
        tokens = {form: tuple(i[:_LONGEST_WORD]) for form, i in zip(distinct, ids, strict=True)}
        return [tokens[form] for form in spelt]

    def _cuts(self, sizes: Counts) -> list[int]:
        reached, room, cuts = np.r_[0, sizes.cumsum()], BACKBONE.max_tokens - 2, [0]
        # A paragraph's end, or else a sentence's, in the later half of the room.
        worth = self.words.among({PARAGRAPH}) * 2 + self.words.among({".", "!", "?"})
        while (last := int(reached.searchsorted(reached[cuts[-1]] + room, "right")) - 1) < len(
            sizes
        ):
            cuts.append(last - int(worth[(cuts[-1] + last) // 2 : last][::-1].argmax()))
        return [*cuts, len(sizes)]

    @cached_property
    def tokens(self) -> list[list[TokenIds]]:
        """By window, and then by word."""
        cuts = self._cuts(np.array([len(pieces) for pieces in self._pieces]))
        return [self._pieces[first:after] for first, after in pairwise(cuts)]

    def read(self) -> Iterator[Vectors]:
        """For each window, the mean state of each of its words' tokens."""
        first, last = backbone().tokenizer.cls_token_id, backbone().tokenizer.sep_token_id
        for start in range(0, len(self.tokens), _WINDOWS_AT_ONCE):
            some = self.tokens[start : start + _WINDOWS_AT_ONCE]
            found = backbone().token_states([(first, *chain(*window), last) for window in some])
            for window, states in zip(some, found, strict=True):
                sizes, inner = torch.tensor(list(map(len, window))), torch.from_numpy(states[1:-1])
                yield torch.segment_reduce(inner, "mean", lengths=sizes).numpy()
