"""Whose each label is, in a training book: by PDNC's annotations, or by a list of its people."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from fictional_voices.attribution.cast.labels import Label
from fictional_voices.attribution.cast.matching import definite
from fictional_voices.attribution.cast.scope import scope_of
from fictional_voices.attribution.mentions.mention import HE, SHE
from fictional_voices.attribution.quotes.dialogue import Dialogue
from fictional_voices.attribution.text.words import lower_words
from fictional_voices.attribution.training.lesson import Lesson

UNKNOWN, SEVERAL_PEOPLE = -1, -2


@dataclass(frozen=True)
class Identities:
    dialogue: Dialogue
    whose: Callable[[Label], int]


def annotated(lesson: Lesson, dialogue: Dialogue) -> Identities:
    return Identities(dialogue, partial(whose, lesson=lesson, dialogue=dialogue))


def whose(label: Label, lesson: Lesson, dialogue: Dialogue) -> int:
    """The gold character, by alias if the label is a name, or else by the quotes that it tags."""
    by_alias = lesson.named[label.mentions]
    tags = np.isin(dialogue.tag, label.mentions)
    if not tags.any() and not label.is_name:  # it speaks through the pronouns that follow it
        behind = (
            dialogue.tag - label.mentions[(label.mentions.searchsorted(dialogue.tag) - 1).clip(0)]
        )
        is_pronoun = np.isin(dialogue.mentions.kind[dialogue.tag], (HE, SHE))
        tags = is_pronoun & (dialogue.tag >= 0) & (behind > 0) & (behind < 12)
    speakers = lesson.gold.speakers[tags]
    votes = by_alias[by_alias >= 0] if label.parts and len(speakers) < 5 else by_alias[:0]
    votes = votes if len(votes) else speakers[speakers < len(lesson.gold.cast)]
    if not len(votes):
        return UNKNOWN
    counts = np.bincount(votes)
    return int(counts.argmax()) if counts.max() >= 0.7 * len(votes) else SEVERAL_PEOPLE


def listed_casts() -> dict[str, pl.DataFrame]:
    """Model-labelled: a row a person, with their labels; `shared` labels are several people's."""
    table = pl.read_csv(Path(__file__).with_name("litbank_casts.csv"), infer_schema=False)
    return {str(work): cast for (work,), cast in table.group_by("work", maintain_order=True)}


def listed(cast: pl.DataFrame, dialogue: Dialogue) -> Identities:
    entries = [
        (definite(lower_words(name)), chapters, SEVERAL_PEOPLE if shared else person)
        for person, (labels, shared) in enumerate(cast["labels", "shared"].rows())
        for name, chapters in map(scope_of, labels.split("; "))
    ]

    def owner(label: Label) -> int:
        where = dialogue.chapter[label.mentions]
        found = {
            who
            for form, chapters, who in entries
            if form == label.form and (chapters is None or np.isin(where, chapters).mean() > 0.3)
        }
        return SEVERAL_PEOPLE if len(found) > 1 else min(found, default=UNKNOWN)

    return Identities(dialogue, owner)
