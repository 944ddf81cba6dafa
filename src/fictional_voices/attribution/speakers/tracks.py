"""The network. It reads a conversation whole, along one track for each candidate speaker.

All tracks share their weights, so it knows no character by name. Each round runs an LSTM
along every track (turn-taking, who is present), then lets the candidates compete for
each quote.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from fictional_voices.attribution.speakers.features import AROUND_MENTION, WORD_CLASSES
from fictional_voices.attribution.speakers.links import KINDS, PLACE_CODES

_WORD, _WIDTH, _ROUNDS = 16, 48, 3


@dataclass(frozen=True)
class Batch:
    quote_words: Tensor  # [windows, quotes, n, 2]: a word's index, and its class
    quote_numbers: Tensor  # [windows, quotes, n]
    cells: Tensor  # [windows, quotes, candidates, n]
    kinds: Tensor  # [windows, quotes, candidates, KINDS]
    absent: Tensor  # [windows, 1, candidates]: slots that a small cast leaves empty
    link_words: Tensor  # [links, n, 2]
    link_places: Tensor  # [links, n]
    link_slot: Tensor  # [links]: into [windows, quotes, candidates + KINDS], flattened


class TrackNetwork(nn.Module):
    def __init__(self, vocabulary: int, quote_words: int, quote_numbers: int, cells: int) -> None:
        super().__init__()
        self.sizes = [vocabulary, quote_words, quote_numbers, cells]
        self.words = nn.Embedding(vocabulary, _WORD)
        self.classes = nn.Embedding(WORD_CLASSES, _WORD)
        self.places = nn.Embedding(PLACE_CODES, 2 * _WIDTH)
        for table, spread in ((self.words, 0.1), (self.classes, 0.5), (self.places, 0.3)):
            nn.init.normal_(table.weight, std=spread)
        self.dropout = nn.Dropout(0.2)
        self.link_in = nn.Linear(len(AROUND_MENTION) * _WORD, 2 * _WIDTH)
        self.link_out = nn.Linear(2 * _WIDTH, _WIDTH)
        self.quote = nn.Sequential(nn.Linear(quote_words * _WORD, _WIDTH // 2), nn.ReLU())
        self.layout = nn.Linear(_WIDTH // 2 + quote_numbers + _WIDTH, _WIDTH)
        self.cell = nn.Linear(cells + 2 * _WIDTH, _WIDTH)
        self.rounds = nn.ModuleList(_Round() for _ in range(_ROUNDS))
        self.score = nn.ModuleList(nn.Linear(_WIDTH, 1) for _ in range(_ROUNDS + 1))

    def _embed(self, words: Tensor) -> Tensor:
        embedded: Tensor = self.dropout(self.words(words[..., 0]) + self.classes(words[..., 1]))
        return embedded.flatten(-2)

    def forward(self, batch: Batch) -> list[Tensor]:
        """Each round's [windows, quotes, candidates] logits."""
        windows, quotes, candidates, _ = batch.cells.shape
        links = self.link_in(self._embed(batch.link_words)) + self.places(batch.link_places).sum(1)
        links = self.link_out(links.relu()).relu()
        slots = links.new_zeros(windows * quotes * (candidates + len(KINDS)), _WIDTH)
        slots = slots.index_add(0, batch.link_slot, links).view(windows, quotes, -1, _WIDTH)
        named, unnamed = slots.split([candidates, len(KINDS)], dim=2)
        quote = [
            self.quote(self._embed(batch.quote_words)),
            batch.quote_numbers,
            slots.sum(2).log1p(),
        ]
        state = self.cell(torch.cat([batch.cells, named, batch.kinds @ unnamed], dim=-1))
        state = (state + self.layout(torch.cat(quote, dim=-1))[:, :, None]).relu()

        logits = [self.score[0](state)[..., 0].masked_fill(batch.absent, -30)]
        for step, score in zip(self.rounds, self.score[1:], strict=True):
            state = step(state, logits[-1].softmax(dim=-1)[..., None])
            logits.append(score(state)[..., 0].masked_fill(batch.absent, -30))
        return logits


class _Round(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.belief = nn.Linear(1, _WIDTH, bias=False)
        self.leader = nn.Linear(_WIDTH, _WIDTH)
        self.norm = nn.LayerNorm(_WIDTH)
        self.track = nn.LSTM(_WIDTH, 32, batch_first=True, bidirectional=True)
        self.mix = nn.Linear(64, _WIDTH)
        self.own = nn.Linear(_WIDTH, _WIDTH, bias=False)

    def forward(self, state: Tensor, belief: Tensor) -> Tensor:
        windows, quotes, candidates, _ = state.shape
        leader = self.leader((belief * state).sum(dim=2, keepdim=True))
        seen = self.norm(state + leader + self.belief(belief))
        along, _ = self.track(seen.transpose(1, 2).reshape(-1, quotes, _WIDTH))
        along = along.view(windows, candidates, quotes, -1).transpose(1, 2)
        changed: Tensor = state + (self.mix(along) + self.own(seen)).relu()
        return changed
