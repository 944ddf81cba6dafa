"""Teach the speaker network, with gold casts and with the casts that would be proposed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from fictional_voices.attribution.arrays import Flags, PersonIds
from fictional_voices.attribution.cast.narrators import narrators
from fictional_voices.attribution.cast.propose import Candidate
from fictional_voices.attribution.mentions.mention import FIRST_PERSON
from fictional_voices.attribution.quotes.dialogue import Dialogue
from fictional_voices.attribution.speakers import evidence
from fictional_voices.attribution.speakers.ensemble import Ensemble, layouts
from fictional_voices.attribution.speakers.features import Features, extract
from fictional_voices.attribution.speakers.tracks import TrackNetwork
from fictional_voices.attribution.speakers.windows import Window, likeliest, make_batch
from fictional_voices.attribution.training.cast import whose
from fictional_voices.attribution.training.fitting import descend
from fictional_voices.attribution.training.lesson import Lesson
from fictional_voices.vectors import Vectors

_QUOTES, _CANDIDATES, _BATCH = 32, 8, 6
_RATE, _DECAY = 6e-3, 0.3


@dataclass(frozen=True)
class Example:
    features: Features
    speakers: PersonIds
    addressed: Flags  # [quotes, people]


def with_gold_cast(lesson: Lesson, dialogue: Dialogue) -> Example:
    gold = lesson.gold
    addressed = np.zeros((len(gold.quotes), len(gold.cast) + 1), bool)
    for quote, people in enumerate(gold.addressees):
        addressed[quote, people] = True
    return Example(extract(dialogue, gold.cast), gold.speakers, addressed)


def with_candidates(lesson: Lesson, dialogue: Dialogue, candidates: list[Candidate]) -> Example:
    """A speaker is the most used of their candidates that are in the chapter, a name if any is."""
    gold, chapters = lesson.gold, len(dialogue.chapter_starts) + 1
    standing = np.zeros((chapters, len(gold.cast) + 1, len(candidates) + 1))
    standing[..., -1] = 1e-9
    for index, candidate in enumerate(candidates):
        votes = np.zeros(len(gold.cast) + 2)
        for label in candidate.labels:
            votes[whose(label, lesson, dialogue)] += len(label.mentions)
        if votes[:-2].any():
            ids = np.concatenate([label.mentions for label in candidate.labels])
            here = np.bincount(dialogue.chapter[ids], minlength=chapters) > 0
            has_name = any(label.is_name for label in candidate.labels)
            rank = (
                here * (2 + 2 * has_name) + has_name * (1 + len(ids) / 1e5) + here * len(ids) / 1e5
            )
            standing[:, votes[:-2].argmax(), index] = rank
    cast = [candidate.character for candidate in candidates]
    features = extract(dialogue, cast)
    says_i = np.r_[dialogue.mentions.kind, -1][dialogue.tag] == FIRST_PERSON
    tellers = narrators(dialogue, np.full(len(dialogue.mentions), -1), cast)
    for teller in np.unique(tellers[tellers >= 0]):
        if len(own := gold.speakers[says_i & (tellers[dialogue.quote_chapter] == teller)]):
            standing[tellers == teller, np.bincount(own).argmax(), teller] = 9
    entry = standing.argmax(axis=2)[dialogue.quote_chapter]  # [quotes, gold people]
    addressed = np.zeros(features.scene.shape, bool)
    for quote, people in enumerate(gold.addressees):
        addressed[quote, entry[quote, people]] = True
    return Example(features, entry[np.arange(len(entry)), gold.speakers], addressed)


def train_network(books: Sequence[Sequence[Example]], epochs: int, seed: int) -> TrackNetwork:
    """Each book comes with one or more casts, of which each window takes one."""
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    network = TrackNetwork(layouts(books[0][0].features))
    runs = [
        (b, n) for b, (book, *_) in enumerate(books) for n in range(len(book.speakers) // _QUOTES)
    ]
    learned = [[evidence.blank(example.features) for example in book] for book in books]
    seen = 0

    def loss(picked: Tensor) -> Tensor:
        nonlocal seen
        # The second pass must learn from a first that errs, so its own, half trained.
        if seen == len(runs) * (epochs // 3):
            first = Ensemble([network]).first_pass
            learned[:] = [[first(example.features) for example in book] for book in books]
            network.train()
        seen += len(picked)
        drawn = []
        for b, run in map(runs.__getitem__, picked.tolist()):
            cast = int(random.integers(len(books[b])))
            drawn.append(_draw(books[b][cast], learned[b][cast], run, random))
        windows, speakers, addressed = zip(*drawn, strict=True)
        batch, wanted = make_batch(list(windows)), torch.from_numpy(np.concatenate(speakers))
        rounds, spoken_to = network(batch)
        losses = [cross_entropy(logits.flatten(0, 1), wanted) for logits in rounds]
        listeners = torch.from_numpy(np.concatenate([flags.ravel() for flags in addressed]))
        present = spoken_to[~batch.absent.expand_as(spoken_to)]
        aside = binary_cross_entropy_with_logits(present, listeners.float())
        return losses[-1] + 0.2 * sum(losses[:-1]) + aside

    descend(network, loss, len(runs), epochs, _BATCH, _RATE, _DECAY)
    return network


def _draw(
    book: Example, learned: Vectors, run: int, random: np.random.Generator
) -> tuple[Window, PersonIds, Flags]:
    """A window in one of the states that the network meets in use, and its right answers."""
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
    return Window(book.features, rows, people, given), targets, book.addressed[rows][:, people]
