"""The network. It reads a conversation whole, along one track for each candidate speaker.

All tracks share their weights, so it knows no character by name. Each round runs an LSTM
along every track (turn-taking, who is present), then lets the candidates compete for
each quote.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from fictional_voices.attribution.learned.table import Layout

_WIDTH, _LINK, _ROUNDS = 64, 32, 7
OF_STATES = 192  # directions: with more, it learns the training novels by heart
SHARES = ("named", "referred to", "of that gender", "a namesake")  # how a link may be a person


@dataclass(frozen=True)
class Batch:
    layout: Tensor  # [windows, quotes, n]
    cells: Tensor  # [windows, quotes, candidates, n]
    absent: Tensor  # [windows, 1, candidates]: slots that a small cast leaves empty
    link_quote: Tensor  # [links]: into [windows, quotes], flattened
    link_states: Tensor  # [links, OF_STATES]
    link_numbers: Tensor  # [links, n]
    link_places: Tensor  # [links, n]
    link_shares: Tensor  # [links, candidates, SHARES]


class TrackNetwork(nn.Module):
    def __init__(self, layouts: dict[str, Layout]) -> None:
        super().__init__()
        self.layouts, self.about = layouts, [layouts]
        sizes = {name: sum(layout.values()) for name, layout in layouts.items()}
        self.dropout = nn.Dropout(0.2)
        self.places = nn.EmbeddingBag(sizes["places"], 2 * _WIDTH, mode="sum")
        nn.init.normal_(self.places.weight, std=0.3)
        self.link_states = nn.Linear(OF_STATES, 2 * _WIDTH, bias=False)
        self.link_numbers = nn.Linear(sizes["mentions"], 2 * _WIDTH)
        self.link_out = nn.Linear(2 * _WIDTH, _LINK)
        self.quote = nn.Linear(sizes["layout"] + _LINK, _WIDTH)
        self.cell = nn.Linear(sizes["cells"] + sizes["evidence"] + len(SHARES) * _LINK, _WIDTH)
        self.rounds = nn.ModuleList(_Round() for _ in range(_ROUNDS))
        self.score = nn.ModuleList(nn.Linear(_WIDTH, 1) for _ in range(_ROUNDS + 1))
        self.addressed = nn.Linear(_WIDTH, 1)

    def forward(self, batch: Batch) -> tuple[list[Tensor], Tensor]:
        """Each round's [windows, quotes, candidates] logits; and those of being spoken to."""
        windows, quotes = batch.cells.shape[:2]
        links = self.link_states(self.dropout(batch.link_states)) / 2
        links = links + self.link_numbers(batch.link_numbers) + self.places(batch.link_places)
        links = self.link_out(links.relu()).relu()

        def by_quote(values: Tensor) -> Tensor:
            sums = values.new_zeros(windows * quotes, *values.shape[1:])
            return torch.unflatten(
                sums.index_add(0, batch.link_quote, values), 0, (windows, quotes)
            )

        shared = by_quote(batch.link_shares[..., None] * links[:, None, None])
        state = self.cell(torch.cat([batch.cells, shared.flatten(3)], dim=-1))
        quote = self.quote(torch.cat([batch.layout, by_quote(links).log1p()], dim=-1))
        state = (state + quote[:, :, None]).relu()

        logits = [self.score[0](state)[..., 0].masked_fill(batch.absent, -30)]
        for step, score in zip(self.rounds, self.score[1:], strict=True):
            state = step(state, logits[-1], batch.absent)
            logits.append(score(state)[..., 0].masked_fill(batch.absent, -30))
        return logits, self.addressed(state)[..., 0]


class _Round(nn.Module):
    """Each track is shown the likely speaker of each quote, and its likely listener."""

    def __init__(self) -> None:
        super().__init__()
        self.listens = nn.Linear(_WIDTH, 1)
        self.roles = nn.Linear(2, _WIDTH, bias=False)
        self.leaders = nn.Linear(2 * _WIDTH, _WIDTH)
        self.norm = nn.LayerNorm(_WIDTH)
        self.track = nn.LSTM(_WIDTH, 3 * _WIDTH // 4, batch_first=True, bidirectional=True)
        self.mix = nn.Linear(2 * self.track.hidden_size, _WIDTH)
        self.own = nn.Linear(_WIDTH, _WIDTH, bias=False)

    def forward(self, state: Tensor, speaks: Tensor, absent: Tensor) -> Tensor:
        windows, quotes, candidates, _ = state.shape
        listens = self.listens(state)[..., 0].masked_fill(absent, -30)
        roles = torch.stack([speaks, listens], dim=2).softmax(dim=-1)
        leaders = self.leaders((roles @ state).flatten(2))[:, :, None]
        seen = self.norm(state + leaders + self.roles(roles.transpose(2, 3)))
        along, _ = self.track(seen.transpose(1, 2).reshape(-1, quotes, _WIDTH))
        along = along.view(windows, candidates, quotes, -1).transpose(1, 2)
        changed: Tensor = state + (self.mix(along) + self.own(seen)).relu()
        return changed
