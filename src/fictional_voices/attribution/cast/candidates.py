"""Find the names of people in a book that has no cast yet."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from fictional_voices.attribution.cast.people import is_addressed
from fictional_voices.attribution.english import lexicon
from fictional_voices.attribution.english.tokens import Tokens
from fictional_voices.fiction.names import TITLES

_TITLES = TITLES - {"old", "young", "little", "m"} | {"st"}
_PARTICLES = {"de", "du", "van", "von", "der", "la", "le"}
_NOT_NAMES = {"i", "god", "heaven", "oh", "o", "ah", "yes", "no", "well", "the", "a", "it", "he"}
_NOT_NAMES |= {"she", "they", "we", "you", "but", "and", "then", "so", "chapter", "christ"}


@dataclass
class NameForm:
    """One spelling of a name, and how the book uses it."""

    words: tuple[str, ...]
    spelling: str
    uses: Counter[str]  # all, told, addressed, said, the, place

    @cached_property
    def title(self) -> str:
        return self.words[0] if self.words[0] in _TITLES else ""

    @cached_property
    def parts(self) -> tuple[str, ...]:
        return tuple(word for word in self.words if word not in _TITLES)

    @cached_property
    def written(self) -> str:
        return "The " * (self.uses["the"] > self.uses["all"] / 2) + self.spelling


def find_names(text: str, tokens: Tokens) -> list[NameForm]:
    """Those that are used as a person's name is, most frequent first."""
    words, capital = tokens.words, tokens.capital.tolist()
    inner = Counter(
        w
        for w, c, b in zip(words[1:], capital[1:], words, strict=False)
        if c and (b.isalpha() or b == ",")
    )
    lower = Counter(w for w, c in zip(words, capital, strict=True) if not c)
    uses: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    spellings: dict[tuple[str, ...], str] = {}

    def is_part(i: int, first: bool) -> bool:
        word = words[i]
        if not (capital[i] and word.isalpha() and len(word) > 1) or word in _NOT_NAMES:
            return not first and word in _PARTICLES
        # At the start of a sentence, a capital proves nothing.
        sure = not first or words[i - 1].isalpha() or word in _TITLES
        return sure or inner[word] > lower[word] or (not lower[word] and words[i + 1] == "said")

    i = 0
    while i < len(words) - 1:
        end = i
        while end < len(words) - 1 and is_part(end, end == i):
            end += 1
        while end > i and words[end - 1] in _PARTICLES:
            end -= 1
        if 0 < end - i <= 4:
            spelling = " ".join(
                text[tokens.starts[i] : tokens.starts[end]].replace("_", "").split()
            )
            if spelling.isupper() and words[i] in _TITLES and end - i == 2:
                spelling = spelling.title()
            if not spelling.isupper():  # a heading
                spellings.setdefault(tuple(words[i:end]), spelling)
                uses[tuple(words[i:end])].update(_uses(tokens, i, end))
        i = max(end, i + 1)
    names = [NameForm(key, spellings[key], counted) for key, counted in uses.items()]
    speaking = {part for name in names if _is_person(name) for part in name.parts}
    plausible = (n for n in names if all(p in speaking or lower[p] < 2 for p in n.parts))
    found = (n for n in plausible if _is_person(n) or _is_related(n, speaking))
    return sorted(found, key=lambda name: -name.uses["all"])


def _uses(tokens: Tokens, start: int, end: int) -> list[str]:
    words, told = tokens.words, tokens.quote[start] < 0
    article = words[start - 1] == "the"
    before, after = words[start - 1 - article], words[end]
    near_quote = tokens.quote[max(start - 5, 0) : end + 5].max() >= 0
    verb = before in lexicon.SPEECH_VERBS - {"told", "called"} or (
        after in lexicon.SPEECH_VERBS and not before.isalpha()
    )
    kinds = {
        "all": True,
        "told": told,
        "said": told and near_quote and verb and after != "'s",
        "addressed": not told and words[start - 1] == "," and is_addressed(tokens, end - 1, start),
        "the": article,
        "place": before in ("in", "at", "into", "near"),
    }
    return [kind for kind, holds in kinds.items() if holds]


def _is_person(name: NameForm) -> bool:
    uses = name.uses
    if not name.parts:  # "the Duchess", but not "Aunt" or "Sir"
        return uses["said"] >= 2 and uses["the"] > uses["all"] / 2
    if uses["said"] and uses["place"] <= uses["all"] / 4:
        return True
    called = uses["addressed"] >= max(3, uses["all"] / 5)
    return called or (name.title not in ("", "st") and uses["all"] >= 3)


def _is_related(name: NameForm, speaking: set[str]) -> bool:
    """A rarer form of a speaker's name, such as the full one. "Baker Street" is not."""
    if (
        not name.parts
        or name.title == "st"
        or name.uses["the"] > name.uses["all"] / 2
        or name.parts[-1] in lexicon.PLACES
    ):
        return False
    return not speaking.isdisjoint(name.parts) and name.uses["place"] <= name.uses["all"] / 3
