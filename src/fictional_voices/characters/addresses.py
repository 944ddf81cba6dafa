"""The cast's names in their speech: whom each calls by name, and the speech without those."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from fictional_voices.fiction.book import Span
from fictional_voices.fiction.character import name_key
from fictional_voices.fiction.names import (
    ADJECTIVES,
    PARTICLES,
    TITLES,
    find_names,
    name_words,
    with_replaced,
)
from fictional_voices.vectors import Rows

_TITLE = "|".join(sorted(title.title() for title in TITLES - ADJECTIVES))
_TITLED = re.compile(rf"\b(?:(?:{_TITLE})\.? )+([A-Z]\w+)")
_TITLE_BEFORE = re.compile(rf"(?i)\b(?:(?:{_TITLE})\.? )+$")
# A call is set off on both sides: "No, my dear Emma, it is not."
_OPENS = re.compile(r"(?i)(?:^|[,.;:!?—(]|--)\s*(?:(?:oh?|ah|my|dear\w*|good|sweet|poor|old) )*$")
_CLOSES = re.compile(r"\s*(?:$|[,.;:!?—)]|--)")
_LOOK_BACK = 40


class Addresses:
    def __init__(self, texts: list[str], cast: Mapping[str, Sequence[str]]) -> None:
        """`cast` has each character's names. Anyone with a title counts too, speaking or not."""
        self._texts, self._bearers = texts, defaultdict[str, set[str]](set)
        proper = {who: list(filter(_is_proper, names)) for who, names in cast.items()}
        for who, names in proper.items():
            for word in name_words(names):
                self._bearers[name_key(word)].add(who)
        self._owners = {_key(name): who for who, names in proper.items() for name in names}
        titled = (name for text in texts for name in _TITLED.findall(text))
        found = find_names(texts, {*(name for names in proper.values() for name in names), *titled})
        self._places = list(map(_with_titles, texts, found))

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
        if _key(written) in self._owners or _TITLED.match(written):
            return self._owners.get(_key(written), written)
        able = set.intersection(*(self._bearers[name_key(word)] for word in written.split()))
        return min(able) if len(able) == 1 else written


def _key(name: str) -> str:
    return name_key(name).replace(".", "")


def _is_proper(name: str) -> bool:
    """Not "My sister", nor "The man (chapter 2)"."""
    return all(word in PARTICLES or word == "of" or not word.islower() for word in name.split())


def _with_titles(text: str, places: list[Span]) -> list[Span]:
    whole = []
    for start, end in places:
        title = _TITLE_BEFORE.search(text, max(start - _LOOK_BACK, 0), start)
        whole.append((title.start() if title else start, end))
    return whole
