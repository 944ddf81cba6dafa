"""Train the model on books whose speakers are known."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from fictional_voices.attribution.arrays import PersonIds, WordIds
from fictional_voices.attribution.speakers import evidence
from fictional_voices.attribution.speakers.features import Features
from fictional_voices.attribution.speakers.model import SpeakerModel
from fictional_voices.attribution.speakers.tracks import TrackNetwork
from fictional_voices.attribution.speakers.windows import Window, likeliest, look_up, make_batch
from fictional_voices.vectors import Vectors

_QUOTES, _CANDIDATES, _BATCH = 32, 8, 12
_VOCABULARY = 500
_RATE, _DECAY = 6e-3, 0.1


@dataclass(frozen=True)
class Example:
    features: Features
    speakers: PersonIds


def train_speakers(books: Sequence[Example], epochs: int, seed: int) -> SpeakerModel:
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    vocabulary = _vocabulary(books)
    words = [look_up(book.features, vocabulary) for book in books]
    sample = books[0].features
    network = TrackNetwork(
        len(vocabulary) + 1,
        sample.quote_words.shape[1],
        sample.quote_numbers.shape[1],
        sample.cells.shape[2] + evidence.EVIDENCE_COLUMNS,
    )
    model = SpeakerModel(vocabulary, [network])
    optimiser = torch.optim.AdamW(network.parameters(), _RATE, weight_decay=_DECAY, fused=True)
    runs = [(b, n) for b, book in enumerate(books) for n in range(len(book.speakers) // _QUOTES)]
    steps = -(-len(runs) // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _RATE, epochs * steps, pct_start=0.1, anneal_strategy="linear"
    )
    learned = [evidence.blank(book.features) for book in books]
    for epoch in range(epochs):
        # The second pass must learn from a first that errs, so its own, half trained.
        if epoch == epochs // 3:
            learned = [model.first_pass(book.features, overlap=1) for book in books]
        network.train()
        for picks in np.array_split(random.permutation(runs), steps):
            drawn = [_draw(books[b], words[b], learned[b], n, random) for b, n in picks]
            targets = torch.from_numpy(np.concatenate([target for _, target in drawn]))
            rounds = network(make_batch([window for window, _ in drawn]))
            losses = torch.stack(
                [cross_entropy(logits.flatten(0, 1), targets) for logits in rounds]
            )
            optimiser.zero_grad()
            (losses[-1] + 0.2 * losses[:-1].sum()).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            schedule.step()
    return model


def _vocabulary(books: Sequence[Example]) -> dict[str, int]:
    """Words that are common around quotes in most books, and so are nobody's name."""
    weight: Counter[str] = Counter()
    for book in (example.features for example in books):
        used = Counter(
            book.words[i].lower() for i in (*book.link_words.flat, *book.quote_words.flat)
        )
        weight.update({word: min(count, 12) for word, count in used.items()})
    return {word: i for i, (word, _) in enumerate(weight.most_common(_VOCABULARY), 1)}


def _draw(
    book: Example, words: WordIds, learned: Vectors, run: int, random: np.random.Generator
) -> tuple[Window, PersonIds]:
    """A window in one of the states that the model meets in use, and its right answers."""
    shifted = run * _QUOTES + random.integers(-_QUOTES // 2, _QUOTES)
    start = int(np.clip(shifted, 0, len(book.speakers) - _QUOTES))
    rows = slice(start, start + _QUOTES)
    speakers, scene = book.speakers[rows], book.features.scene[rows].copy()
    # Windows are wider in use, and seldom miss a speaker; but a cast may lack one.
    scene[0, speakers] += 20
    if (
        random.random() < 0.1
        and (missing := random.choice(np.unique(speakers))) < scene.shape[1] - 1
    ):
        scene[:, missing] = -1 if (speakers == missing).mean() < 0.2 else scene[:, missing]
    people = likeliest(scene, _CANDIDATES)
    targets = (speakers[:, None] == people).argmax(axis=1)

    given, state = learned[rows, people], random.random()
    if state < 0.3:
        given[..., 0 if state < 0.2 else evidence.HAS_VOICE :] = 0
    corrected = random.random(_QUOTES) < (0.1 if random.random() < 0.2 else 0)
    given = evidence.with_known(given, np.where(corrected, targets, -1))
    return Window(book.features, words, rows, people, given), targets
