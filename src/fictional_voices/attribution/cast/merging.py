"""Which spellings are one person's name."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from fictional_voices.attribution.arrays import Counts, TokenPlaces
from fictional_voices.attribution.cast.candidates import NameForm
from fictional_voices.attribution.cast.people import pronoun_votes, title_gender
from fictional_voices.attribution.english import lexicon
from fictional_voices.attribution.english.tokens import Tokens
from fictional_voices.fiction.character import Character

_MARRIED = {"mrs", "madame", "mme", "lady", "aunt", "signora", "frau"}
_UNMARRIED = {"miss", "mlle", "mademoiselle", "signorina", "fraulein"}
_BEFORE_FIRST_NAMES = {"miss", "master", "sir", "lady", "lord", "aunt", "uncle", "cousin", "dame"}


@dataclass
class Person:
    names: list[NameForm] = field(default_factory=list)
    indices: list[int] = field(default_factory=list)
    gender: str = ""

    @property
    def uses(self) -> Counter[str]:
        return sum((name.uses for name in self.names), Counter[str]())


def merge_names(names: list[NameForm], tokens: Tokens, tags: TokenPlaces) -> list[Person]:
    """`tokens` are of the book with each of `names` as a character of its own."""
    votes, turns = pronoun_votes(tokens, len(names)), _turns(tokens, tags, len(names))
    surnames = _surnames(names)

    def gender(indices: list[int]) -> str:
        he, she = votes[indices].sum(axis=0)
        voted = "M" if he > 3 * she + 2 else "F" if she > 3 * he + 2 else ""
        return title_gender(Character(" ".join(names[i].title for i in indices))) or voted

    def order(i: int) -> tuple[int, int]:
        """Full names say which short ones belong together, so they go first."""
        parts = names[i].parts
        if len(parts) != 1:
            return (0 if parts else 5), -len(parts)
        if parts[0] in surnames:
            return (2 if names[i].title else 3), 0
        return (4 if parts[0] in lexicon.NICKNAMES else 1), 0

    people: list[Person] = []
    for i in sorted(range(len(names)), key=order):
        name, own = names[i], gender([i])
        bonds = [(_bond(name, p, surnames), p) for p in people if {own, p.gender} != {"M", "F"}]
        bonds = [(strength, person) for strength, person in bonds if strength]
        fits = [
            (strength, person)
            for strength, person in bonds
            # Two names that often answer each other are two people.
            if turns[i, person.indices].sum()
            < max(2, min(name.uses["said"], person.uses["said"]) / 8)
            # Among several Wilcoxes, a much-mentioned Mr. Wilcox is not a minor one.
            and not (
                strength == 1
                and name.title
                and len(bonds) > 1
                and person.uses["all"] < name.uses["all"] / 2
            )
        ]
        if len(bonds) == 1 and len(name.words) == 1:
            fits = bonds  # nobody else could bear it
        if not fits:
            people.append(Person())
            fits = [(0, people[-1])]
        bare_surname = order(i)[0] == 3
        _, person = max(
            fits, key=lambda f: (f[1].gender != "F" if bare_surname else f[0], f[1].uses["all"])
        )
        person.names.append(name)
        person.indices.append(i)
        person.gender = gender(person.indices)
    return people


def _turns(tokens: Tokens, tags: TokenPlaces, names: int) -> Counts:
    turns = np.zeros((names, names), np.intp)
    for a, b in pairwise(tags):
        named = min(a, b, tokens.named[a], tokens.named[b]) >= 0
        if named and tokens.paragraph[a] != tokens.paragraph[b]:
            turns[tokens.named[a], tokens.named[b]] += 1
    return turns + turns.T


def _surnames(names: list[NameForm]) -> set[str]:
    """Words that end names more often than they begin them."""
    balance: Counter[str] = Counter()
    for name in filter(lambda name: name.parts, names):
        if len(name.parts) > 1:
            balance[name.parts[0]] -= name.uses["all"]
        if len(name.parts) > 1 or name.title not in {"", *_BEFORE_FIRST_NAMES}:
            balance[name.parts[-1]] += name.uses["all"]
    firsts = {name.parts[0] for name in names if len(name.parts) > 1}
    bare = {n.parts[0]: n.uses["all"] for n in names if len(n.words) == len(n.parts) == 1}
    # "Mr. Charles" now and then does not make a surname of Charles.
    return {w for w, n in balance.items() if n > (bare.get(w, 0) / 8 if w in firsts else 0)}


def _bond(name: NameForm, person: Person, surnames: set[str]) -> int:
    """How surely this is one of the person's names, from 0 to 3."""
    titles = {other.title for other in person.names}
    if not name.parts:
        return int(name.title in titles)
    if (titles | {name.title}) & _MARRIED and (titles | {name.title}) & _UNMARRIED:
        return 0
    # Mrs. John Smith is not John Smith, and Mrs. Smith is seldom the Jane Smith of the story.
    if len(name.words) > 1 and (name.title == "mrs") != ("mrs" in titles):
        return 0
    if name.parts[0] in lexicon.NICKNAMES and not name.title and titles & _MARRIED:
        return 0
    return max(
        (_likeness(name, other, surnames) for other in person.names if other.parts), default=0
    )


def _likeness(name: NameForm, other: NameForm, surnames: set[str]) -> int:
    ours, theirs = (
        (lexicon.NICKNAMES.get(n.parts[0], n.parts[0]), *n.parts[1:]) for n in (name, other)
    )
    if len(ours) > 1:
        same_ends = (ours[0], ours[-1]) == (theirs[0], theirs[-1])
        return 3 * (same_ends or name.parts in (other.parts[:2], other.parts[-2:]))
    if name.parts[0] not in surnames and ours[0] == theirs[0]:
        return 3 if name.parts[0] == other.parts[0] else 2
    if name.parts[0] != other.parts[-1]:
        return 0
    if name.title == other.title and name.title not in ("", "mr"):
        return 2
    rivals = {name.title, other.title} in ({"sir", "mr"}, {"lord", "mr"}, {"master", "mr"})
    return int(not rivals and (name.title != "lady" or other.title == "lady"))
