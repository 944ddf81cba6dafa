"""Teach the classifiers of calls, tags, speech and turns."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress

import numpy as np
import torch
from torch import Tensor

from fictional_voices.attribution.arrays import Flags
from fictional_voices.attribution.benchmark.pairing import overlapping
from fictional_voices.attribution.learned.classifier import Classifier
from fictional_voices.attribution.learned.table import Table
from fictional_voices.attribution.mentions.mention import FIRST_PERSON, NAME
from fictional_voices.attribution.quotes.finder import QuoteFinder, TagFinder
from fictional_voices.attribution.quotes.links import BEFORE, ZONE
from fictional_voices.attribution.quotes.speech import may_go_on, turn_features
from fictional_voices.attribution.quotes.tags import call_features, may_be_tags, tag_features
from fictional_voices.attribution.text.words import lower_words
from fictional_voices.attribution.training.fitting import (
    any_right,
    descend,
    fit_yes_or_no,
    new_classifier,
)
from fictional_voices.attribution.training.lesson import Lesson

_NOT_SUBJECTS = {"him", "his", "her", "me", "my", "them", "their", "himself", "herself", "myself"}


def train_tag_finder(lessons: Sequence[Lesson]) -> TagFinder:
    tables, called = [], []
    for lesson in lessons:
        holder, mentions = lesson.untagged.links.holder, lesson.parse.mentions
        rows = np.flatnonzero((holder >= 0) & (lesson.named >= 0) & (mentions.kind == NAME))
        tables.append(call_features(mentions).rows(rows))
        called += [lesson.named[i] in lesson.gold.addressees[holder[i]] for i in rows]
    return TagFinder(fit_yes_or_no(Table.join(tables), called, 32, 4, 0.2), _train_tags(lessons))


def _train_tags(lessons: Sequence[Lesson]) -> Classifier:
    table = Table.join([tag_features(a.parse.mentions, a.untagged.links) for a in lessons])
    usable = np.concatenate([may_be_tags(lesson.untagged.links) for lesson in lessons])
    numbers = np.where(usable, usable.cumsum().reshape(usable.shape) - 1, -1)
    kept = usable.any(axis=1)
    rows, values = torch.from_numpy(numbers[kept]), torch.from_numpy(table.values)
    right = torch.from_numpy(np.concatenate(list(map(_right_tags, lessons)))[kept])
    classifier = new_classifier(table, 96)

    def loss(quotes: Tensor) -> Tensor:
        own = rows[quotes]
        found = classifier(values[own[own >= 0]].float(), dropout=0.15)[:, 0]
        logits = torch.full(own.shape, -1e4).masked_scatter(own >= 0, found)
        return any_right(torch.nn.functional.pad(logits, (0, 1)), right[quotes])

    descend(classifier, loss, len(rows), epochs=6, batch=128)
    return classifier


def _right_tags(lesson: Lesson) -> Flags:
    """[quotes, slots and then none]. Where the annotation leaves it open, several are right."""
    gold, mentions, links = lesson.gold, lesson.parse.mentions, lesson.untagged.links
    usable, at = may_be_tags(links), links.mention
    tags = [lower_words(tag)[:6] for tag in gold.tags]
    heads = np.array([form[-1] for form in mentions.forms] + [""])
    subject = np.r_[~mentions.beside(1, {"'s"}), False] & ~np.isin(heads, list(_NOT_SUBJECTS))
    kind, named = np.r_[mentions.kind, -1][at], np.r_[lesson.named, -1][at]
    in_tag = np.array([np.isin(row, tag) for row, tag in zip(heads[at], tags, strict=True)])

    speaker = gold.speakers[:, None]
    says_i = Counter(gold.speakers[[tag[:2].count("i") > 0 for tag in tags]])
    narrator = np.isin(speaker, [who for who, n in says_i.items() if n > says_i.total() / 5])
    is_known = np.where(kind == FIRST_PERSON, narrator, (named == speaker) & (kind == NAME))
    opposite = np.array([{"M": 1, "F": 0}.get(p.gender, 2) for p in gold.cast] + [2])[speaker]
    gender = np.r_[mentions.gender, np.zeros((1, 3))][at]
    fits = np.take_along_axis(gender, opposite[..., None], axis=2)[..., 0] < 0.9
    may_be = is_known | (fits & (kind != FIRST_PERSON) & ((kind != NAME) | (named < 0)))

    choices = usable & subject[at]
    beside = choices & (ZONE <= BEFORE)
    right = choices & in_tag & is_known
    for fallback in (choices & in_tag & may_be, beside & is_known):
        right |= fallback & ~right.any(axis=1, keepdims=True)
    untagged = ~right.any(axis=1, keepdims=True)
    open_choices = beside & may_be & untagged
    return np.asarray(np.c_[right | open_choices, untagged])


def train_quote_finder(lessons: Sequence[Lesson], tags: TagFinder) -> QuoteFinder:
    spoken, turns, same = [], [], []
    for lesson in lessons:
        words, gold = lesson.parse.mentions.words, lesson.gold
        quote = overlapping([[span] for span in words.quoted], gold.quotes)
        spoken.append(quote >= 0)
        spans, speakers = list(compress(words.quoted, quote >= 0)), gold.speakers[quote[quote >= 0]]
        rows = may_go_on(words, spans)
        turns.append(turn_features(tags.dialogue(lesson.parse, [[s] for s in spans])).rows(rows))
        same.append((speakers == np.roll(speakers, 1))[rows])
    spans_table = Table.join([lesson.spans for lesson in lessons])
    return QuoteFinder(
        speech=fit_yes_or_no(spans_table, np.concatenate(spoken), 32, 4, dropout=0.3),
        turns=fit_yes_or_no(Table.join(turns), np.concatenate(same), 16, 30),
    )
