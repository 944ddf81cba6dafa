"""Everyone who may speak in a book: its named people, its described ones, and its narrators."""

import math
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from fictional_voices.attribution.arrays import Flags, PersonIds
from fictional_voices.attribution.cast.kinship import gather_evidence
from fictional_voices.attribution.cast.labels import Label, find_labels
from fictional_voices.attribution.cast.merging import merge_labels
from fictional_voices.attribution.cast.narrators import Signs, find_signs, likeliest_narrators
from fictional_voices.attribution.cast.reference import gender_votes, title_gender
from fictional_voices.attribution.cast.scope import scoped
from fictional_voices.attribution.learned.classifier import Classifier
from fictional_voices.attribution.quotes.dialogue import Dialogue
from fictional_voices.fiction.character import Character
from fictional_voices.vectors import Vectors


@dataclass(frozen=True)
class Candidate:
    character: Character
    labels: list[Label]
    doubt: float  # that they are one of the others, under another name
    tags: int
    narrates: bool


def find_candidates(dialogue: Dialogue, classifier: Classifier) -> list[Candidate]:
    """Narrators, and then the most mentioned first."""
    labels, label_of = find_labels(dialogue)
    people, doubts = list[list[Label]](), list[float]()
    if labels:
        groups, found = merge_labels(gather_evidence(dialogue, labels, label_of), classifier)
        people, doubts = [[labels[i] for i in group] for group in groups], found.tolist()
    chapters = _join_narrators(dialogue, people)
    named = _named(dialogue, people)
    votes = gender_votes(dialogue, named, len(people))
    tags = np.bincount(named + 1, dialogue.spoken, len(people) + 1)[1:].round().astype(int)
    candidates = []
    for index, person in enumerate(people):
        if index in chapters or tags[index] or _is_about(dialogue, person):
            own = (
                ["I" if len(chapters) == 1 else scoped("I", chapters[index])]
                if index in chapters
                else []
            )
            # No pronoun in the narration is the narrator's, so only a title tells their gender.
            character = _character(dialogue, person, own, votes[index] * (not own))
            doubt = 0 if own or index >= len(doubts) else doubts[index]
            candidates.append(Candidate(character, person, doubt, int(tags[index]), bool(own)))
    return sorted(
        candidates, key=lambda c: (not c.narrates, -sum(len(a.mentions) for a in c.labels))
    )


def speaking(candidates: list[Candidate], beliefs: Vectors) -> list[Candidate]:
    """Those who are given a line. It must be a sure one, unless a speech tag names them."""
    who, belief = beliefs.argmax(axis=1), beliefs.max(axis=1)

    def speaks(candidate: Candidate, lines: Vectors) -> bool:
        is_named = any(label.is_name for label in candidate.labels)
        least = (
            0 if candidate.tags and is_named else 0.75 if candidate.tags or len(lines) > 1 else 0.9
        )
        return bool(lines.max(initial=0) > least)

    return [c for i, c in enumerate(candidates) if c.narrates or speaks(c, belief[who == i])]


def _named(dialogue: Dialogue, people: list[list[Label]]) -> PersonIds:
    named = np.full(len(dialogue.mentions), -1)
    for index, person in enumerate(people):
        for label in person:
            named[label.mentions] = index
    return named


def _is_about(dialogue: Dialogue, person: list[Label]) -> bool:
    """Someone with no speech tag may still speak, if they are in the story and not just in talk."""
    ids = np.array([i for label in person for i in label.mentions], np.intp)
    told, calls = dialogue.told[ids].sum(), dialogue.calls[ids].sum()
    return bool(told + 2 * calls >= 1.5 and (told > calls / 10 or calls > len(dialogue.tag) / 20))


def _join_narrators(dialogue: Dialogue, people: list[list[Label]]) -> dict[int, list[int]]:
    """Gives each narrator's chapters. Their other names move to them, or they are added unnamed."""
    signs = find_signs(dialogue, _named(dialogue, people), len(people))
    if not signs.first_person.any():
        return {}
    tellers = likeliest_narrators(signs)
    he, she = gender_votes(dialogue, _named(dialogue, people), len(people) + 1).T
    leaning = (he - she) / (he + she + 0.5)
    if (tellers[signs.first_person] < 0).any():
        tellers[tellers < 0] = len(people)
    most_first = np.argsort(-np.bincount(tellers[signs.first_person]), kind="stable")
    for teller in (t for t in most_first if t in tellers[signs.first_person]):
        for other in range(len(people)):
            if (
                teller < len(people)
                and other != teller
                and leaning[teller] * leaning[other] > -0.25
                and _is_also(signs, tellers, teller, other)
            ):
                people[teller], people[other] = people[teller] + people[other], []
                tellers[tellers == other] = teller
    people.append([])
    for teller in np.unique(tellers[signs.first_person]).tolist():
        strangers = _spoken_of(dialogue, people[teller], (tellers == teller) & signs.first_person)
        people[teller] = [label for label in people[teller] if label not in strangers]
        people.append(strangers)
    return {
        int(teller): [
            n for n in np.flatnonzero(tellers == teller).tolist() if n or signs.first_person[0]
        ]
        for teller in np.unique(tellers[signs.first_person])
    }


def _spoken_of(dialogue: Dialogue, labels: list[Label], chapters: Flags) -> list[Label]:
    """Labels that were wrongly joined to a narrator's: no "I" is ever "said the count"."""
    tags = dialogue.tag[chapters[dialogue.quote_chapter]]
    tagged = [label for label in labels if np.isin(tags, label.mentions).sum() > 2]
    nouns = {label.title for label in tagged if not label.is_name}
    return [a for a in labels if a in tagged or (a.form[0] in nouns and a.parts)]


def _is_also(signs: Signs, tellers: PersonIds, teller: int, other: int) -> bool:
    """Is the other a name by which this narrator is called, and by which the narration is not?"""
    chapters = (tellers == teller) | (tellers == other)
    tables = signs.called_to_narrator, signs.called_by_narrator, signs.called, signs.told
    to_narrator, by_narrator, called, told = (table[chapters, other].sum() for table in tables)
    # Another narrator has a heading, or tells of this one and does not answer to their name.
    own = tellers == other
    answers, answers_too = signs.called_to_narrator[own][:, [other, teller]].sum(axis=0)
    tells_of = signs.told[own, teller].sum() > signs.called[own, other].sum() / 2
    if signs.in_heading[own, other].any() or (tells_of and answers_too <= answers / 2):
        return False
    return bool(to_narrator > max(1.3 + 2 * by_narrator + told, called / 5))


def _character(
    dialogue: Dialogue, labels: list[Label], narrator: list[str], votes: np.ndarray
) -> Character:
    def standing(label: Label) -> tuple[bool, bool, int]:
        uses = len(label.mentions) + 2 * dialogue.told[label.mentions].sum()
        return not label.parts, not label.is_name, -uses

    ordered = sorted(labels, key=standing)
    if narrator and labels:
        ordered.sort(key=lambda label: label is not _own_name(labels))
    names = [label.written for label in ordered] or ["Narrator"]
    he, she = votes
    voted = "M" if he > 3 * she + 0.7 else "F" if she > 3 * he + 0.7 else ""
    main = names[0][0].upper() + names[0][1:]
    return Character(main, (*names[1:], *narrator), voted or title_gender(tuple(names)))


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
