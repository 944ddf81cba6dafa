"""A book as tokens, with each character's name as one token."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from fictional_voices.attribution.arrays import Counts, Flags, Offsets, PersonIds, QuoteIds
from fictional_voices.attribution.english import lexicon
from fictional_voices.fiction.book import Quote
from fictional_voices.fiction.character import Character
from fictional_voices.fiction.names import FEMALE_TITLES, MALE_TITLES, TITLES, name_words

NAME, PARAGRAPH, MARK = "<name>", "<p>", '"'
_TOKEN = re.compile(
    r"\n\s*\n|\b(?i:mrs?|ms|dr|st|mme|mlle|rev|prof)\.|\bM\."
    r"|[^\W_]+|(?:['’]|(?<=\w ))s\b|--+|[^\s_]"
)
_PLAIN = {"“": MARK, "”": MARK, "‘": MARK, "’": "'", "—": "--", "’s": "'s", "s": "'s"}


@dataclass(frozen=True)
class Tokens:
    words: list[str]  # in lower case
    starts: Offsets
    capital: Flags
    named: PersonIds  # the index in the cast of the character named, or -1
    quote: QuoteIds  # the index of the quote that holds the token, or -1 in narration
    paragraph: Counts
    sentence: Counts


def _plain(token: str) -> str:
    if token[0] in "\n-":
        return PARAGRAPH if token[0] == "\n" else token[:2]
    return _PLAIN.get(token) or token.lower().rstrip(".") or token


@lru_cache(maxsize=1)  # proposing a cast reads one book several times
def _split(text: str) -> tuple[NDArray[np.object_], Offsets, Flags]:
    """Each token's plain form, its offset, and whether it has a capital."""
    matches = list(_TOKEN.finditer(text))
    index: dict[str, int] = {}
    ids = np.array([index.setdefault(match[0], len(index)) for match in matches], np.intp)
    forms = np.array([_plain(token) for token in index], object)
    capital = np.array([token[0].isupper() for token in index], bool)
    return forms[ids], np.array([match.start() for match in matches], np.intp), capital[ids]


def tokenise(text: str, quotes: list[Quote], cast: list[Character]) -> Tokens:
    forms, starts, capital = _split(text)
    named, kept = np.full(len(forms), -1), np.ones(len(forms), bool)
    for start, end, who in _mentions(forms.tolist(), capital, cast):
        named[start], kept[start + 1 : end] = who, False
    forms = np.where(named >= 0, NAME, forms)[kept]
    starts, capital, named = starts[kept], capital[kept], named[kept]

    quote = np.full(len(forms), -1)
    for index, spans in enumerate(quotes):
        for first, last in starts.searchsorted(spans):
            quote[first:last] = index
            for edge in (first - 1, last):
                if 0 <= edge < len(forms) and forms[edge] == "'":
                    forms[edge] = MARK
    breaks = forms == PARAGRAPH
    stops = ((forms == ".") | (forms == "!") | (forms == "?")) & (quote < 0)
    sentence = (breaks | stops).cumsum()
    return Tokens(forms.tolist(), starts, capital, named, quote, breaks.cumsum(), sentence)


def _mentions(
    words: list[str], capital: Flags, cast: list[Character]
) -> Iterator[tuple[int, int, int]]:
    """The longest name at each place: its first token, the one after its last, and whose."""
    names, reached = _names(cast), 0
    sizes: dict[str, list[int]] = defaultdict(list)
    for first, size in sorted({(name[0], len(name)) for name in names}, reverse=True):
        sizes[first].append(size)
    for i in [i for i, word in enumerate(words) if word in sizes]:
        for size in sizes[words[i]] if i >= reached else ():
            who = names.get(tuple(words[i : i + size]))
            if who is None or not _fits(words[i - 1], cast[who]):
                continue
            described = size > 1 and words[i] in ("the", "a", "an", "her", "his", "my")
            if described or capital[min(i + size, len(words)) - 1]:
                reached = i + size
                yield i, reached, who
                break


def _fits(before: str, person: Character) -> bool:
    """Mrs. Hall is not Hall."""
    other = {"M": FEMALE_TITLES, "F": MALE_TITLES}.get(person.gender, ())
    return before not in other


def _names(cast: list[Character]) -> dict[tuple[str, ...], int]:
    """The cast's own names, and the shorter forms of them that only one character can have."""
    given, derived = {}, defaultdict(set)
    for index, person in enumerate(cast):
        for name in (*person.aliases, person.name):
            words = tuple(map(_plain, _TOKEN.findall(name)))
            if not words or name.lower() in lexicon.NARRATOR_NAMES:
                continue
            given[words] = index
            forms: list[tuple[str, ...]] = [(word.lower(),) for word in name_words([name])]
            if words[0] in TITLES:
                forms += [(words[0], words[-1]), words[1:]]
            if words[0] in ("the", "a", "an"):
                forms += [("the", *words[1:]), words[1:]]
            for form in filter(None, forms):
                derived[form].add(index)
    return {form: min(who) for form, who in derived.items() if len(who) == 1} | given
