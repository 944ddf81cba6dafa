"""A person of a book, as the labels that it knows them by; and the cast's row for them."""

import math
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from fictional_voices.attribution.arrays import MentionIds, PersonIds
from fictional_voices.attribution.cast.labels import Label
from fictional_voices.attribution.cast.reference import title_gender
from fictional_voices.attribution.quotes.dialogue import Dialogue
from fictional_voices.fiction.character import Character
from fictional_voices.vectors import Vectors


@dataclass(frozen=True)
class Person:
    labels: list[Label]
    doubt: float = 0  # that they are one of the others, under another name
    as_narrator: str = ""  # the alias "I", with its chapters if others narrate too

    @property
    def mentions(self) -> MentionIds:
        return np.concatenate([np.zeros(0, np.intp), *(label.mentions for label in self.labels)])

    @property
    def has_name(self) -> bool:
        return any(label.is_name for label in self.labels)


def owners(dialogue: Dialogue, people: list[Person]) -> PersonIds:
    """[mentions]"""
    named = np.full(len(dialogue.mentions), -1)
    for index, person in enumerate(people):
        named[person.mentions] = index
    return named


def as_character(dialogue: Dialogue, person: Person, votes: Vectors) -> Character:
    """Under the name that the book uses most. `votes` are for he and for she."""
    own = _own_name(person.labels) if person.as_narrator and person.labels else None

    def standing(label: Label) -> tuple[bool, bool, bool, int]:
        uses = len(label.mentions) + 2 * dialogue.told[label.mentions].sum()
        return label is not own, not label.parts, not label.is_name, -uses

    names = [label.written for label in sorted(person.labels, key=standing)] or ["Narrator"]
    # No pronoun in the narration is the narrator's, so only a title tells their gender.
    he, she = votes * (not person.as_narrator)
    voted = "M" if he > 3 * she + 0.7 else "F" if she > 3 * he + 0.7 else ""
    aliases = tuple(filter(None, (*names[1:], person.as_narrator)))
    return Character(
        names[0][0].upper() + names[0][1:], aliases, voted or title_gender(tuple(names))
    )


def _own_name(labels: list[Label]) -> Label:
    """A narrator is most often called by a pet name. Their own is the one that takes most forms."""
    uses = defaultdict[str, float](float)
    for label in labels:
        for part in label.parts:
            uses[part] += math.sqrt(len(label.mentions))

    def standing(label: Label) -> tuple[bool, float, bool, int]:
        is_usual = len(label.mentions) > 2 or len(label.parts) == 1
        return (
            is_usual,
            sum(uses[part] for part in label.parts),
            not label.title,
            len(label.mentions),
        )

    return max(labels, key=lambda label: (bool(label.parts), len(label.parts) < 3, standing(label)))
