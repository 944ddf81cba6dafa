"""A book's mentions of people: names, descriptions and pronouns."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fictional_voices.attribution.arrays import Codes, Flags, MentionIds, States, WordPlaces
from fictional_voices.attribution.text.words import Words
from fictional_voices.vectors import Vectors

NAME, DESCRIPTION, HE, SHE, THEY, FIRST_PERSON, YOU_OR_WE = KINDS = range(7)
MALE, FEMALE, SEVERAL = GENDERS = range(3)
PRONOUNS = {
    word: kind
    for kind, words in {
        HE: "he him his himself",
        SHE: "she her hers herself",
        THEY: "they them their themselves",
        FIRST_PERSON: "i me my mine myself",
        YOU_OR_WE: "you your yours yourself thou thee thy ye we us our ourselves",
    }.items()
    for word in words.split()
}
Form = tuple[str, ...]  # a mention's words, in lower case


@dataclass(frozen=True)
class Mentions:
    """In order of their heads. "The old man who came" is from "the" to its head, "man"."""

    words: Words
    first: WordPlaces
    head: WordPlaces
    kind: Codes
    person: Vectors  # how likely it is to be of a person: a name may be a place's
    gender: Vectors  # [mentions, GENDERS]
    states: States  # of the heads

    def __len__(self) -> int:
        return len(self.head)

    @cached_property
    def forms(self) -> list[Form]:
        lower = self.words.lower
        places = zip(self.first.tolist(), self.head.tolist(), strict=True)
        return [tuple(lower[first : head + 1]) for first, head in places]

    @cached_property
    def form_ids(self) -> Codes:
        index: dict[Form, int] = {}
        return np.array([index.setdefault(form, len(index)) for form in self.forms], np.intp)

    def beside(self, step: int, forms: Container[str]) -> Flags:
        """Is the word this far after the mention, or before it, one of these?"""
        places = (self.head if step > 0 else self.first) + step
        return self.words.among(forms).take(places, mode="clip")


@dataclass(frozen=True)
class Antecedents:
    """For each pronoun and description in narration, the earlier mentions that it may repeat."""

    of: MentionIds
    candidates: MentionIds  # [of, n]
    chances: Vectors  # [of, n]: what is left of 1 is for someone new


@dataclass(frozen=True)
class Parse:
    """What is kept of a book's states: no later step needs the backbone."""

    mentions: Mentions
    antecedents: Antecedents
    chapter_starts: list[int]
