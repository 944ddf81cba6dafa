"""What the text says of who its people are: their gender, and which of them is "I"."""

import numpy as np
from scipy.signal import lfilter

from fictional_voices.attribution.arrays import TokenPlaces
from fictional_voices.attribution.english import lexicon
from fictional_voices.attribution.english.tokens import Tokens
from fictional_voices.fiction.character import Character
from fictional_voices.fiction.names import FEMALE_TITLES, MALE_TITLES
from fictional_voices.vectors import Vectors


def pronoun_votes(tokens: Tokens, people: int) -> Vectors:
    """[people, 2]: how often "he", and "she", is the next pronoun after each one's name."""
    votes, last, at = np.zeros((people, 2), np.float32), -1, 0
    for i in np.flatnonzero(tokens.quote < 0).tolist():
        word = tokens.words[i]
        if tokens.named[i] >= 0:
            last, at = tokens.named[i], i
        elif last >= 0 and (word in lexicon.MALE_PRONOUNS or word in lexicon.FEMALE_PRONOUNS):
            if i - at < 25 and word != "him":
                votes[last, int(word in lexicon.FEMALE_PRONOUNS)] += 1
            last = -1
    return votes


def title_gender(person: Character) -> str:
    words = {w.lower().strip(".") for name in (person.name, *person.aliases) for w in name.split()}
    male = bool(words & (MALE_TITLES | lexicon.MALE_NOUNS))
    female = bool(words & (FEMALE_TITLES | lexicon.FEMALE_NOUNS))
    return "" if male == female else "M" if male else "F"


def genders(tokens: Tokens, cast: list[Character]) -> Vectors:
    """[people, 2]: how likely each is to be a he, and a she."""
    votes = pronoun_votes(tokens, len(cast)) + 1
    for index, person in enumerate(cast):
        if gender := person.gender or title_gender(person):
            votes[index] = (gender == "M", gender == "F")
    return np.asarray(votes / votes.sum(axis=1, keepdims=True))


def narrator_scores(tokens: Tokens, cast: list[Character], tags: TokenPlaces) -> Vectors:
    """[quotes, people]: a narrator is spoken to beside "I said", and is not named in narration."""
    says_i = np.array([tag >= 0 and tokens.words[tag] == "i" for tag in tags])
    beside = np.convolve(says_i, [1, 1, 0, 1, 1], "full")[2:-2] * ~says_i
    votes, told = np.zeros((len(tags), len(cast))), np.zeros((len(tags), len(cast)))
    for i in np.flatnonzero(tokens.named >= 0).tolist():
        if (quote := tokens.quote[i]) >= 0 and is_addressed(tokens, i):
            votes[quote, tokens.named[i]] += beside[quote]
    for quote in np.flatnonzero(tags >= 0):
        if (who := tokens.named[tags[quote]]) >= 0:
            told[quote, who] = 1
    named_in_narration = np.bincount(
        tokens.named[(tokens.named >= 0) & (tokens.quote < 0)], minlength=len(cast)
    )
    # Near and far, since a book may change its narrator.
    local = (sum(decayed(votes, 0.99)) / (1 + sum(decayed(told, 0.99)))) ** 2
    overall = (votes.sum(axis=0) / (3 + named_in_narration)) ** 2
    declared = [
        bool({n.lower() for n in (p.name, *p.aliases)} & lexicon.NARRATOR_NAMES) for p in cast
    ]
    scores = 0.03 * local + overall + 100 * np.array(declared)
    return np.asarray(scores / (scores.sum(axis=1, keepdims=True) + 0.05), np.float32)


def is_addressed(tokens: Tokens, i: int, start: int | None = None) -> bool:
    """Is the name that ends at `i` set off as a call to its bearer?"""
    before, after = (
        tokens.words[(i if start is None else start) - 1],
        "".join(tokens.words[i + 1 : i + 2]),
    )
    return (not before.isalpha() or before in ("dear", "oh")) and not after.strip("'").isalpha()


def decayed(counts: np.ndarray, rate: float) -> tuple[np.ndarray, np.ndarray]:
    """Counts at earlier quotes, and at this or later ones, fading with distance."""
    before = lfilter([0, 1], [1, -rate], counts, axis=0)
    return before, lfilter([1], [1, -rate], counts[::-1], axis=0)[::-1]
