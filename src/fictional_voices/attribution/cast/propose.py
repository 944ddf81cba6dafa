"""Everyone who may speak in a book: its named people, its described ones, and its narrators."""

from dataclasses import dataclass

from fictional_voices.attribution.cast.merging import merge_labels
from fictional_voices.attribution.cast.narrator_names import with_narrators
from fictional_voices.attribution.cast.people import Person, as_character, owners
from fictional_voices.attribution.cast.reference import gender_votes
from fictional_voices.attribution.learned.classifier import Classifier
from fictional_voices.attribution.quotes.dialogue import Dialogue
from fictional_voices.fiction.character import Character
from fictional_voices.vectors import Vectors


@dataclass(frozen=True)
class Candidate:
    character: Character
    person: Person
    tags: int


def find_candidates(dialogue: Dialogue, classifier: Classifier) -> list[Candidate]:
    """Narrators, and then the most mentioned first."""
    people = with_narrators(dialogue, merge_labels(dialogue, classifier))
    people.sort(key=lambda person: (not person.as_narrator, -len(person.mentions)))
    votes = gender_votes(dialogue, owners(dialogue, people), len(people))
    tags = [round(dialogue.spoken[person.mentions].sum()) for person in people]
    return [
        Candidate(as_character(dialogue, person, votes[index]), person, tags[index])
        for index, person in enumerate(people)
        if person.as_narrator or tags[index] or _is_about(dialogue, person)
    ]


def speaking(candidates: list[Candidate], beliefs: Vectors) -> list[Candidate]:
    """Those who are given a line. It must be a sure one, unless a speech tag names them."""
    who, belief = beliefs.argmax(axis=1), beliefs.max(axis=1)

    def speaks(candidate: Candidate, lines: Vectors) -> bool:
        least = 0.75 if candidate.tags or len(lines) > 1 else 0.9
        is_named = candidate.tags and candidate.person.has_name
        return bool(lines.max(initial=0) > (0 if is_named else least))

    return [
        c for i, c in enumerate(candidates) if c.person.as_narrator or speaks(c, belief[who == i])
    ]


def _is_about(dialogue: Dialogue, person: Person) -> bool:
    """Someone with no speech tag may still speak, if they are in the story and not just in talk."""
    told, calls = dialogue.told[person.mentions].sum(), dialogue.calls[person.mentions].sum()
    return bool(told + 2 * calls >= 1.5 and (told > calls / 10 or calls > len(dialogue.tag) / 20))
