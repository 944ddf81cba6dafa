"""Give each narrator all of their names. The narration has only "I", so merging seldom can."""

import numpy as np

from fictional_voices.attribution.arrays import Flags, PersonIds
from fictional_voices.attribution.cast.labels import Label
from fictional_voices.attribution.cast.narrators import Signs, find_signs, likeliest_narrators
from fictional_voices.attribution.cast.people import Person, owners
from fictional_voices.attribution.cast.reference import gender_votes
from fictional_voices.attribution.cast.scope import scoped
from fictional_voices.attribution.quotes.dialogue import Dialogue


def with_narrators(dialogue: Dialogue, people: list[Person]) -> list[Person]:
    """The narrators first. One whom nobody calls by name is added, with no label."""
    named = owners(dialogue, people)
    signs = find_signs(dialogue, named, len(people))
    he, she = gender_votes(dialogue, named, len(people)).T
    tellers, same_as = _joined(signs, likeliest_narrators(signs), (he - she) / (he + she + 0.5))
    telling = np.unique(tellers[signs.first_person]).tolist()
    others = [p for p, who in zip(people, same_as, strict=True) if who not in telling]
    narrators = []
    for teller in telling:
        labels = [label for i in np.flatnonzero(same_as == teller) for label in people[i].labels]
        strangers = _spoken_of(dialogue, labels, (tellers == teller) & signs.first_person)
        chapters = [n for n in np.flatnonzero(tellers == teller) if n or signs.first_person[0]]
        alias = scoped("I", chapters) if telling[1:] else "I"
        narrators.append(Person([a for a in labels if a not in strangers], as_narrator=alias))
        others += [Person(strangers)] * bool(strangers)
    return narrators + others


def _joined(signs: Signs, tellers: PersonIds, leaning: np.ndarray) -> tuple[PersonIds, PersonIds]:
    """Each chapter's narrator, and whom each person turns out to be. `leaning` is to "he"."""
    same_as = np.arange(len(leaning))
    chapters = np.bincount(tellers[signs.first_person & (tellers >= 0)])
    for teller in np.argsort(-chapters, kind="stable")[: np.count_nonzero(chapters)]:
        for other in np.flatnonzero(leaning[teller] * leaning > -0.25):
            are_apart = same_as[teller] == teller != other == same_as[other]
            if are_apart and _is_also(signs, tellers, teller, other):
                tellers = np.where(tellers == other, teller, tellers)
                same_as[same_as == other] = teller
    return tellers, same_as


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


def _spoken_of(dialogue: Dialogue, labels: list[Label], chapters: Flags) -> list[Label]:
    """Labels that were wrongly joined to a narrator's: no "I" is ever "said the count"."""
    tags = dialogue.tag[chapters[dialogue.quote_chapter]]
    tagged = [label for label in labels if np.isin(tags, label.mentions).sum() > 2]
    nouns = {label.title for label in tagged if not label.is_name}
    return [a for a in labels if a in tagged or (a.form[0] in nouns and a.parts)]
