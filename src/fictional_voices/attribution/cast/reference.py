"""Whom the pronouns and descriptions stand for, given whom the names do."""

import numpy as np

from fictional_voices.attribution.arrays import PersonIds
from fictional_voices.attribution.mentions.mention import DESCRIPTION, HE, NAME, SHE
from fictional_voices.attribution.quotes.dialogue import Dialogue
from fictional_voices.attribution.text.words import lower_words
from fictional_voices.fiction.character import Character
from fictional_voices.fiction.names import FEMALE_TITLES, MALE_TITLES
from fictional_voices.vectors import Vectors


def gender_votes(dialogue: Dialogue, named: PersonIds, people: int) -> Vectors:
    """[people, 2]: for he and for she, from the pronouns that follow and from the name itself."""
    mentions, earlier = dialogue.mentions, dialogue.antecedents
    votes = np.zeros((people + 1, 2), np.float32)
    for column, kind in enumerate((HE, SHE)):
        rows = mentions.kind[earlier.of] == kind
        np.add.at(votes[:, column], named[earlier.candidates[rows]], earlier.chances[rows])
    np.add.at(votes, named, 0.3 * mentions.gender[:, :2])
    return votes[:-1]


def title_gender(names: tuple[str, ...]) -> str:
    words = {word for name in names for word in lower_words(name)[:2]}
    male, female = bool(words & MALE_TITLES), bool(words & FEMALE_TITLES)
    return "" if male == female else "M" if male else "F"


def genders(dialogue: Dialogue, named: PersonIds, cast: list[Character]) -> Vectors:
    """[people, 2]: how likely each is to be a he, and a she."""
    votes = gender_votes(dialogue, named, len(cast)) ** 2 + 0.2
    for index, person in enumerate(cast):
        if person.gender:
            votes[index] = (person.gender == "M", person.gender == "F")
    return np.asarray(votes / votes.sum(axis=1, keepdims=True))


def resolve(dialogue: Dialogue, named: PersonIds, gender: Vectors) -> Vectors:
    """[mentions, people]: whom each repeats, along its chain of antecedents.

    The last person is anyone else. A description's own entry is left out of its row.
    """
    mentions, earlier, people = dialogue.mentions, dialogue.antecedents, len(gender)
    passed_on = np.zeros((len(mentions) + 1, people), np.float32)
    passed_on[np.arange(len(mentions)), named] = mentions.kind <= DESCRIPTION
    found = np.zeros((len(mentions), people), np.float32)
    fits = np.c_[gender + 0.02, np.full(people, 0.5)].T.astype(np.float32)
    new = (1 - earlier.chances.sum(axis=1)).clip(1e-4)
    for i, candidates, chances, left in zip(
        earlier.of.tolist(), earlier.candidates, earlier.chances, new.tolist(), strict=True
    ):
        row = chances @ passed_on[candidates] * (mentions.gender[i] @ fits)
        found[i] = row = row / (row.sum() + left)
        share = 0.5 if named[i] >= 0 else 1
        passed_on[i] = share * row
        passed_on[i, named[i]] += 1 - share * row.sum()
    found[mentions.kind == NAME] = 0
    return found
