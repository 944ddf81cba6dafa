"""Which of a cast each name and description in the text is, by their aliases."""

from collections import defaultdict

import numpy as np

from fictional_voices.attribution.arrays import Flags, PersonIds
from fictional_voices.attribution.cast.scope import scope_of
from fictional_voices.attribution.mentions.mention import DESCRIPTION, NAME, PRONOUNS, Form
from fictional_voices.attribution.quotes.dialogue import Dialogue
from fictional_voices.attribution.text.words import lower_words
from fictional_voices.fiction.character import Character
from fictional_voices.fiction.names import FEMALE_TITLES, MALE_TITLES, TITLES, name_words

_ARTICLES = ("the", "a", "an", "this", "that")


def definite(form: Form) -> Form:
    """ "A man" and "that man" are "the man"."""
    return ("the", *form[1:]) if form[0] in _ARTICLES and form[1:] else form


def match_names(dialogue: Dialogue, cast: list[Character]) -> PersonIds:
    """[mentions]"""
    mentions, aliases = dialogue.mentions, _Aliases(cast)
    named, known = np.full(len(mentions), -1), dict[tuple[Form, bool], int]()
    for i in np.flatnonzero(mentions.kind <= DESCRIPTION).tolist():
        form, is_name = mentions.forms[i], bool(mentions.kind[i] == NAME)
        if (form, is_name) not in known:
            known[form, is_name] = aliases.owner(definite(form), is_name)
        # In a quote, "my aunt" is somebody else's.
        if is_name or dialogue.told[i] or form[0] not in PRONOUNS:
            scoped = definite(form), dialogue.chapter[i]
            named[i] = aliases.in_chapter.get(scoped, known[form, is_name])
    return named


def namesakes(dialogue: Dialogue, named: PersonIds, cast: list[Character]) -> Flags:
    """[forms, people]: who else could bear each name. "Mr. Emerson" may be the son."""
    mentions, bearers = dialogue.mentions, defaultdict(set)
    for index, person in enumerate(cast):
        for word in name_words((person.name, *person.aliases)):
            bearers[word.lower()].add(index)
    table = np.zeros((mentions.form_ids.max(initial=0) + 1, len(cast) + 1), bool)
    for form_id, i in zip(*np.unique(mentions.form_ids, return_index=True), strict=True):
        own = [word for word in mentions.forms[i] if word not in TITLES]
        if mentions.kind[i] == NAME and own:
            able = set.intersection(*(bearers[word] for word in own)) - {named[i]}
            table[form_id, [who for who in able if _fits(mentions.forms[i], cast[who])]] = True
    return table


def _fits(titles: Form, person: Character) -> bool:
    """Mrs. Hall is not Hall."""
    return {"M": FEMALE_TITLES, "F": MALE_TITLES}.get(person.gender, frozenset()).isdisjoint(titles)


class _Aliases:
    """The cast's own names, and the shorter forms of them that only one character can have."""

    def __init__(self, cast: list[Character]) -> None:
        self._cast, self.in_chapter = cast, dict[tuple[Form, int], int]()
        given, derived = {}, defaultdict(set)
        for index, person in enumerate(cast):
            for name, chapters in map(scope_of, (*person.aliases, person.name)):
                if not (form := lower_words(name)):
                    continue
                if chapters:
                    self.in_chapter |= {(definite(form), chapter): index for chapter in chapters}
                    continue
                given[definite(form)] = index
                shorter: list[Form] = [lower_words(word) for word in name_words([name])]
                shorter += [(form[0], form[-1]), form[1:]] * (form[0] in TITLES)
                for short in filter(None, shorter + [form[1:]] * (form[0] in _ARTICLES)):
                    derived[short].add(index)
        self._owners = {form: min(who) for form, who in derived.items() if len(who) == 1} | given

    def owner(self, form: Form, is_name: bool) -> int:
        if form in self._owners:
            return self._owners[form]
        if not is_name:  # "the old doctor" is "the doctor"
            return self._owners.get((form[0], form[-1]), -1) if form[1:] else -1
        # A form that the cast lacks is whoever has its first own word: "Miss Eliza Bennet".
        own = next((i for i, word in enumerate(form) if word not in TITLES and word != "the"), 0)
        for shorter in (("the", *form), form[1:] * bool(own), form[own:], form[own : own + 1]):
            who = self._owners.get(shorter)
            if who is not None and _fits(form[:own], self._cast[who]):
                return who
        return -1
