"""One hidden layer over a table of features."""

import torch
from torch import Tensor, nn

from fictional_voices.attribution.learned.table import Layout, Table, require
from fictional_voices.vectors import Vectors

_ROWS_AT_ONCE = 20_000


class Classifier(nn.Module):
    """With no hidden units, it is a logistic regression."""

    centre: Tensor
    scale: Tensor

    def __init__(self, layout: Layout, hidden: int, outputs: int = 1) -> None:
        super().__init__()
        self.layout, self.about = layout, [layout, hidden, outputs]
        width = sum(layout.values())
        self.register_buffer("centre", torch.zeros(width))
        self.register_buffer("scale", torch.ones(width))
        self.hidden = nn.Sequential(*([nn.Linear(width, hidden), nn.GELU()] if hidden else []))
        self.out = nn.Linear(hidden or width, outputs)

    def forward(self, values: Tensor, dropout: float = 0) -> Tensor:
        inputs = nn.functional.dropout((values - self.centre) * self.scale, dropout)
        logits: Tensor = self.out(nn.functional.dropout(self.hidden(inputs), dropout))
        return logits

    @torch.inference_mode()
    def logits(self, table: Table) -> Vectors:
        """[rows, outputs]"""
        require(self.layout, table.layout)
        parts = torch.from_numpy(table.values).split(_ROWS_AT_ONCE)
        return torch.cat([self(part.float()) for part in parts]).numpy()

    def chances(self, table: Table) -> Vectors:
        """[rows]: of yes, where there is one output."""
        return torch.from_numpy(self.logits(table)[:, 0]).sigmoid().numpy()
