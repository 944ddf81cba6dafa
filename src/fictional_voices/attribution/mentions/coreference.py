"""Which earlier mention each pronoun and description in the narration repeats."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from fictional_voices.attribution.arrays import Codes, Flags, MentionIds
from fictional_voices.attribution.learned.table import Layout, require
from fictional_voices.attribution.mentions.mention import (
    DESCRIPTION,
    KINDS,
    NAME,
    THEY,
    Antecedents,
    Mentions,
)
from fictional_voices.attribution.text.states import WIDTH, as_floats

_TOLD, _SPOKEN = 24, 4  # candidates in narration, and among the names in quotes
_WIDTH, _STEPS = 96, 16
_MENTIONS_AT_ONCE = 2000


@dataclass(frozen=True)
class Pairs:
    of: MentionIds
    candidates: MentionIds  # [of, n]
    layout: Layout
    codes: Codes  # [of, n, features]: how the two stand to each other


def find_pairs(mentions: Mentions) -> Pairs:
    words, head, kind = mentions.words, mentions.head, mentions.kind
    spoken = np.searchsorted(words.places(words.quoted).ravel(), head, "right") % 2 == 1
    usable = (kind <= THEY) & (mentions.person > np.where(kind == NAME, 0.1, 0.4))
    of = np.flatnonzero(~spoken & (kind >= DESCRIPTION) & (kind <= THEY))

    def latest(pool: Flags, count: int) -> MentionIds:
        ids = np.flatnonzero(pool)
        return np.asarray(
            np.r_[-1, ids][(ids.searchsorted(of)[:, None] - np.arange(count)).clip(0)]
        )

    candidates = np.hstack(
        [latest(usable & ~spoken, _TOLD), latest(usable & spoken & (kind == NAME), _SPOKEN)]
    )
    own, other = head[of, None], head[candidates]
    word = np.unique([words.lower[i] for i in head], return_inverse=True)[1]
    agreement = np.einsum("mg,mcg->mc", mentions.gender[of], mentions.gender[candidates])
    alike = agreement > 0.5
    features = {
        "rank": np.r_[np.log2(np.arange(_TOLD) + 1) * 2, 10 + np.arange(_SPOKEN)] + 0 * other,
        "rank among those alike": alike.cumsum(axis=1) * alike,
        "words between": 1.5 * np.log2((own - other).clip(1)),
        "sentences between": 2 * np.log2(1 + (words.sentence[own] - words.sentence[other]).clip(0)),
        "paragraphs between": words.paragraph[own] - words.paragraph[other],
        "kind": kind[candidates] + len(KINDS) * (kind[of, None] == DESCRIPTION),
        "same word": (word[of, None] == word[candidates]) * (1 + (kind[of, None] == DESCRIPTION)),
        "same words": mentions.form_ids[of, None] == mentions.form_ids[candidates],
        "inside it": other >= mentions.first[of, None],
        "agreement": agreement * 8,
    }
    steps = [step.astype(np.intp).clip(0, _STEPS - 1) for step in features.values()]
    codes = np.stack(steps, axis=-1) + _STEPS * np.arange(len(steps))
    return Pairs(of, candidates, dict.fromkeys(features, _STEPS), codes)


class Coreference(nn.Module):
    def __init__(self, layout: Layout) -> None:
        super().__init__()
        self.layout, self.about = layout, [layout]
        self.later, self.earlier = nn.Linear(WIDTH, 2 * _WIDTH), nn.Linear(WIDTH, 2 * _WIDTH)
        self.codes = nn.EmbeddingBag(sum(layout.values()), _WIDTH, mode="sum")
        nn.init.normal_(self.codes.weight, std=0.1)
        self.product = nn.Linear(_WIDTH, _WIDTH)
        self.score, self.new = nn.Linear(_WIDTH, 1), nn.Linear(_WIDTH, 1)
        self.dropout = nn.Dropout(0.4)

    def forward(self, states: Tensor, of: Tensor, candidates: Tensor, codes: Tensor) -> Tensor:
        """[of, candidates and then someone new] logits."""
        used, place = candidates.unique(return_inverse=True)
        own, own_half = self.later(self.dropout(states[of]))[:, None].chunk(2, dim=-1)
        other, other_half = self.earlier(self.dropout(states[used]))[place].chunk(2, dim=-1)
        standing = self.codes(codes.flatten(0, 1)).view_as(other)
        hidden = (own + other + standing + self.product(own_half * other_half)).relu()
        scores = self.score(hidden)[..., 0].masked_fill(candidates < 0, -1e4)
        return torch.cat([scores, self.new(own[:, 0].relu())], dim=1)

    @torch.inference_mode()
    def antecedents(self, mentions: Mentions) -> Antecedents:
        pairs, states = find_pairs(mentions), torch.from_numpy(as_floats(mentions.states))
        require(self.layout, pairs.layout)
        arrays = (pairs.of, pairs.candidates, pairs.codes)
        parts = zip(*(torch.from_numpy(a).split(_MENTIONS_AT_ONCE) for a in arrays), strict=True)
        chances = torch.cat([self.eval()(states, *part).softmax(dim=1) for part in parts])
        return Antecedents(pairs.of, pairs.candidates, chances[:, :-1].numpy())
