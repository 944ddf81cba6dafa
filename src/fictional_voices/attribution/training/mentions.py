"""Teach the tagger and the coreference network from LitBank's openings."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from fictional_voices.attribution.arrays import Codes, States
from fictional_voices.attribution.learned.classifier import Classifier
from fictional_voices.attribution.learned.table import Table
from fictional_voices.attribution.mentions import mention, tagger
from fictional_voices.attribution.mentions.coreference import Coreference, find_pairs
from fictional_voices.attribution.text.states import as_floats
from fictional_voices.attribution.text.words import Words
from fictional_voices.attribution.training.fitting import any_right, descend, new_classifier
from fictional_voices.reading.formats.litbank import Opening

# LitBank marks whole phrases, and no heads. A head is the noun before one of these.
_AFTER_A_HEAD = set(
    ", -- ( ; who whom whose which that of in with at from on by to for and or".split()
)
_GENDER_OF = {mention.HE: mention.MALE, mention.SHE: mention.FEMALE, mention.THEY: mention.SEVERAL}
_UNKNOWN = -100  # what torch's losses pass over


@dataclass(frozen=True)
class Marked:
    words: Words
    states: States
    labels: Codes  # [words, 3]: as the tagger's outputs
    people: Codes  # [words]: whom each head stands for


def mark(openings: Sequence[tuple[Opening, Words, States]]) -> list[Marked]:
    """Each opening's text is no more than its annotated paragraphs."""
    nouns = {
        words.lower[after - 1]
        for opening, words, _ in openings
        for found, (first, after) in zip(
            opening.mentions, words.places([m.span for m in opening.mentions]), strict=True
        )
        if found.kind != "PRON" and _AFTER_A_HEAD.isdisjoint(words.lower[first:after])
    }
    return [_marked(*opening, nouns - {"'s"}) for opening in openings]


def _marked(opening: Opening, words: Words, states: States, nouns: set[str]) -> Marked:
    labels, people = np.zeros((len(words), 3), np.intp), np.full(len(words), -1)
    genders: dict[str, Counter[int]] = defaultdict(Counter)
    heads = {}
    for found in sorted(opening.mentions, key=lambda m: m.span[0] - m.span[1]):  # the inner last
        first, after = words.places([found.span])[0]
        if first < after:
            head = _head(words, first, after, nouns)
            heads[head], labels[head, 0] = found.person, tagger.HEADS.index(found.kind)
            labels[first:head, 1] = 1
            if (kind := mention.PRONOUNS.get(words.lower[head])) in _GENDER_OF:
                genders[found.person][_GENDER_OF[kind]] += 1
    labels[:, 2], names = _UNKNOWN, sorted(set(heads.values()))
    for head, person in heads.items():
        people[head] = names.index(person)
        if genders[person] and words.lower[head] not in mention.PRONOUNS:
            labels[head, 2] = genders[person].most_common(1)[0][0]
    first, after = words.places([opening.annotated])[0]
    labels[:first] = labels[after:] = _UNKNOWN
    return Marked(words, states, labels, people)


def _head(words: Words, first: int, after: int, nouns: set[str]) -> int:
    lower, inside = words.lower, [i for i in range(first, after) if words.lower[i] != "'s"]
    known = [i for i in inside if lower[i] in nouns and lower[i + 1 : i + 2] != ["'s"]]
    ends = [i for i in inside if i == inside[-1] or lower[i + 1] in _AFTER_A_HEAD]
    return next(iter([i for i in ends if i in known] + known + ends + [first]))


def train_tagger(books: Sequence[Marked]) -> Classifier:
    table = Table.join([tagger.word_features(book.words, book.states) for book in books])
    labels = torch.from_numpy(np.concatenate([book.labels for book in books]))
    network, values = new_classifier(table, 256, tagger.OUTPUTS), torch.from_numpy(table.values)
    marked = torch.nonzero(labels[:, 0] != _UNKNOWN)[:, 0]

    def loss(picked: Tensor) -> Tensor:
        logits = network(values[marked[picked]].float(), dropout=0.2)
        head, goes_on, gender = labels[marked[picked]].T
        return (
            cross_entropy(logits[:, tagger.HEAD_OF], head)
            + binary_cross_entropy_with_logits(logits[:, tagger.GOES_ON], goes_on.float())
            + 2 * cross_entropy(logits[:, tagger.GENDER], gender, reduction="sum") / len(picked)
        )

    descend(network, loss, len(marked), epochs=5, batch=512)
    return network


def train_coreference(books: Sequence[Marked], finder: Classifier) -> Coreference:
    """On the mentions that the tagger finds, since those are what it will be given."""
    states, parts, reached = [], [], 0
    for book in books:
        mentions = tagger.find_mentions(book.words, book.states, finder)
        pairs, people = find_pairs(mentions), book.people[mentions.head]
        same = (people[pairs.candidates] == people[pairs.of, None]) & (pairs.candidates >= 0)
        shifted = pairs.candidates + reached * (pairs.candidates >= 0)
        arrays = pairs.of + reached, shifted, pairs.codes, np.c_[same, ~same.any(axis=1)]
        parts.append([array[people[pairs.of] >= 0] for array in arrays])
        states.append(as_floats(mentions.states))
        reached += len(mentions)
    of, candidates, codes, right = (
        torch.from_numpy(np.concatenate(arrays)) for arrays in zip(*parts, strict=True)
    )
    torch.manual_seed(0)
    network, every = Coreference(pairs.layout), torch.from_numpy(np.concatenate(states))

    def loss(picked: Tensor) -> Tensor:
        logits = network(every, of[picked], candidates[picked], codes[picked])
        return any_right(logits, right[picked])

    descend(network, loss, len(of), epochs=8, batch=64, decay=0.3)
    return network
