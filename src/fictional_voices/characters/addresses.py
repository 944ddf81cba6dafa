"""The cast's names in their speech: whom each calls by name, and the speech without those."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from fictional_voices.fiction.book import Span
from fictional_voices.fiction.character import Character
from fictional_voices.fiction.letters import plain_letters
from fictional_voices.fiction.names import (
    ADJECTIVES,
    FEMALE_TITLES,
    MALE_TITLES,
    PARTICLES,
    TITLES,
    find_names,
    name_words,
    with_replaced,
)
from fictional_voices.vectors import Rows

_TITLE = r"(?:Mrs?|Ms|Dr|Mme|Mlle|Rev)\.|" + "|".join(sorted(map(str.title, TITLES - ADJECTIVES)))
_TITLED = re.compile(rf"\b(?:(?:{_TITLE}) )+([A-Z]\w+)")
_TITLE_BEFORE = re.compile(rf"(?i)\b(?:(?:{_TITLE}) )+$")
# A call is set off on both sides: "No, my dear Emma, it is not."
_OPENS = re.compile(r"(?i)(?:^|[,.;:!?—(]|--)\s*(?:(?:oh?|ah|my|dear\w*|good|sweet|poor|old) )*$")
_CLOSES = re.compile(r"\s*(?:$|[,.;:!?—)]|--)")
_LOOK_BACK = 40


class Addresses:
    def __init__(self, texts: list[str], cast: Sequence[Character]) -> None:
        """Anyone with a title counts too, speaking or not."""
        self._texts, self._bearers = texts, defaultdict[str, set[Character]](set)
        proper = {person: list(_proper_names(person)) for person in cast}
        for person, names in proper.items():
            for word in name_words(names):
                self._bearers[plain_letters(word)].add(person)
        self._owners = {
            plain_letters(name): p.name for p, names in proper.items() for name in names
        }
        words = set(re.findall(r"\w+", whole := "\n".join(texts)))
        titled = {name for name in _TITLED.findall(whole) if name.lower() not in words}
        spelled = {
            word for word in words if word[0].isupper() and plain_letters(word) in self._bearers
        }
        self._places = list(map(_with_titles, texts, find_names(texts, titled | spelled)))

    @property
    def nameless(self) -> list[str]:
        pairs = zip(self._texts, self._places, strict=True)
        return [re.sub(r"\|(?:['’]s\b)?", ",", with_replaced(t, at, "|")) for t, at in pairs]

    def of(self, speaker: str, rows: Rows) -> list[tuple[str, int, list[str]]]:
        """Whom they call, how often, and by which names; the most called first."""
        calls = defaultdict[str, Counter[str]](Counter)
        for text, places in ((self._texts[row], self._places[row]) for row in rows):
            for start, end in places:
                is_call = _OPENS.search(text[:start][-_LOOK_BACK:]) and _CLOSES.match(text, end)
                if is_call and (who := self._owner(name := text[start:end])) != speaker:
                    calls[who][name.title() if name.isupper() else name] += 1
        ranked = sorted(calls.items(), key=lambda call: -call[1].total())
        return [(who, used.total(), [n for n, _ in used.most_common()]) for who, used in ranked]

    def _owner(self, written: str) -> str:
        """A name that is nobody's, or may be two people's, stands for itself."""
        if plain_letters(written) in self._owners:
            return self._owners[plain_letters(written)]
        words = list(map(plain_letters, written.replace("-", " ").split()))
        bearers = [self._bearers[word] for word in words if word not in TITLES]
        able = set.intersection(*bearers) if bearers else set()
        if FEMALE_TITLES.intersection(words):  # Mrs. Reed is not Reed, unless Reed is a woman
            able = {person for person in able if person.gender == "F"}
        elif MALE_TITLES.intersection(words):
            able = {person for person in able if person.gender != "F"}
        return able.pop().name if len(able) == 1 else written


def _proper_names(person: Character) -> Iterator[str]:
    """Not "My sister", nor "The man (chapter 2)"."""
    for name in (*person.aliases, person.name.title() if person.name.islower() else person.name):
        if all(word in PARTICLES or word == "of" or not word.islower() for word in name.split()):
            yield name


def _with_titles(text: str, places: list[Span]) -> list[Span]:
    whole = []
    for start, end in places:
        title = _TITLE_BEFORE.search(text, max(start - _LOOK_BACK, 0), start)
        whole.append((title.start() if title else start, end))
    return whole
