"""The words of people's names: titles, what identifies someone, and hiding it."""

import re
from collections.abc import Iterable
from itertools import repeat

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


def find_names(texts: list[str], names: Iterable[str]) -> list[list[tuple[int, int]]]:
    """Where each text names one of these people."""
    # "Young Man" is an alias, but "Man" is not a name: names are seldom in lower case.
    lower = set(re.findall(r"\b[a-z]+\b", " ".join(texts)))
    words = {form for word in name_words(names) for form in (word.title(), word.upper(), word)}

    def places(text: str) -> list[tuple[int, int]]:
        runs: list[tuple[int, int]] = []
        for start, end in (m.span() for m in re.finditer(r"\w+", text) if m[0] in words):
            is_joined = runs and text[runs[-1][1] : start] in (" ", "-")
            runs.append((runs.pop()[0] if is_joined else start, end))
        return [run for run in runs if not is_ordinary(text, *run)]

    def is_ordinary(text: str, start: int, end: int) -> bool:
        before = text[:start].rstrip()
        after_title = before.rstrip(".").rpartition(" ")[2].lower() in TITLES
        opens_sentence = not after_title and (not before or before[-1] in ".!?")
        vocative = text[end : end + 1] in ",!"
        return opens_sentence and not vocative and text[start:end].lower() in lower

    return list(map(places, texts))


def mask_names(texts: list[str], names: Iterable[str]) -> list[str]:
    """Replace every character's name with the same placeholder."""
    return list(map(with_replaced, texts, find_names(texts, names), repeat("Name")))


def with_replaced(text: str, spans: list[tuple[int, int]], by: str) -> str:
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return by.join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
