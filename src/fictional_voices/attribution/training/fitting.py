"""Gradient descent for the small networks, and the losses that they share."""

from collections.abc import Callable

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor, nn

from fictional_voices.attribution.learned.classifier import Classifier
from fictional_voices.attribution.learned.table import Table


def descend(
    network: nn.Module,
    loss: Callable[[Tensor], Tensor],
    examples: int,
    epochs: int,
    batch: int = 256,
    rate: float = 3e-3,
    decay: float = 0.1,
) -> None:
    """`loss` is given the numbers of a batch's examples."""
    batches = -(-examples // batch)
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=decay, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, max(epochs * batches, 20), pct_start=0.1, anneal_strategy="linear"
    )
    for _ in range(epochs):
        for picked in torch.randperm(examples).tensor_split(batches):
            network.train()
            optimiser.zero_grad()
            loss(picked).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            schedule.step()
    network.eval()


def new_classifier(table: Table, hidden: int, outputs: int = 1) -> Classifier:
    torch.manual_seed(0)
    classifier = Classifier(table.layout, hidden, outputs)
    sample = torch.from_numpy(table.values[:: len(table.values) // 50_000 + 1]).float()
    classifier.centre, classifier.scale = (
        sample.mean(dim=0),
        1 / sample.std(dim=0, correction=0).clamp(0.2),
    )
    return classifier


def fit_yes_or_no(
    table: Table,
    yes: ArrayLike,
    hidden: int,
    epochs: int,
    dropout: float = 0,
    weights: ArrayLike = 1,
) -> Classifier:
    classifier, values = new_classifier(table, hidden), torch.from_numpy(table.values)
    wanted, counts = torch.from_numpy(np.array(np.broadcast_arrays(yes, weights), np.float32))

    def loss(rows: Tensor) -> Tensor:
        logits = classifier(values[rows].float(), dropout)[:, 0]
        return nn.functional.binary_cross_entropy_with_logits(logits, wanted[rows], counts[rows])

    rate, decay = (6e-3, 0.1) if hidden else (3e-2, 0)
    descend(classifier, loss, len(values), epochs, rate=rate, decay=decay)
    return classifier


def any_right(logits: Tensor, right: Tensor) -> Tensor:
    """The loss where several choices may be right: that of their summed probability."""
    return (logits.logsumexp(-1) - logits.masked_fill(~right, -1e4).logsumexp(-1)).mean()
