"""The words of people's names: titles, what identifies someone, and hiding it."""

import re
from collections.abc import Iterable

MALE_TITLES = frozenset(
    "mr mister sir lord monsieur m captain colonel major general admiral lieutenant sergeant "
    "father brother uncle master count baron marquis duke king prince squire signor "
    "herr don".split()
)
FEMALE_TITLES = frozenset(
    "mrs miss ms madam madame mme mlle mademoiselle lady dame mother sister aunt mistress "
    "countess baroness duchess queen princess signora signorina frau fraulein".split()
)
ADJECTIVES = frozenset("old young little".split())
_OTHER_TITLES = "dr doctor professor inspector constable rev reverend cousin"
TITLES = MALE_TITLES | FEMALE_TITLES | ADJECTIVES | frozenset(_OTHER_TITLES.split())
PARTICLES = frozenset("de du des la le van von".split())
_NOT_NAMES = TITLES | PARTICLES | frozenset("the a an of and in with".split())


def name_words(names: Iterable[str]) -> set[str]:
    """The capitalised words that identify someone: no titles, no "The Waiter"."""
    return {
        word
        for name in names
        if not re.match(r"(?i:the|an?)\s|_", name)
        for word in re.findall(r"[^\W\d_]{2,}", name)
        if word[0].isupper() and word.lower() not in _NOT_NAMES
    }


def mask_names(texts: list[str], names: Iterable[str]) -> list[str]:
    """Replace every character's name with the same placeholder."""
    # "Young Man" is an alias, but "Man" is not a name: names are seldom in lower case.
    lower = set(re.findall(r"\b[a-z]+\b", " ".join(texts)))
    named = name_words(names)
    words = {form for word in named for form in (word.title(), word.upper(), word)}
    if not words:
        return texts
    word = "|".join(map(re.escape, sorted(words, key=lambda w: (-len(w), w))))
    pattern = re.compile(rf"\b(?:{word})(?:[ -](?:{word}))*\b")

    def mask(match: re.Match[str]) -> str:
        before = match.string[: match.start()].rstrip()
        after_title = before.rstrip(".").rpartition(" ")[2].lower() in TITLES
        opens_sentence = not after_title and (not before or before[-1] in ".!?")
        vocative = match.string[match.end() : match.end() + 1] in ",!"
        ordinary = opens_sentence and not vocative and match[0].lower() in lower
        return match[0] if ordinary else "Name"

    return [pattern.sub(mask, text) for text in texts]
