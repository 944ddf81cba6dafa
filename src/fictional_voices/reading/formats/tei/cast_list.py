"""Who speaks a TEI speech: by its `who`, or else by its printed label."""

import re
from collections import Counter, defaultdict
from string import capwords

from fictional_voices.fiction.character import UNKNOWN, name_key
from fictional_voices.fiction.traits import plain_gender
from fictional_voices.reading.formats.tei.text import Element, plain

_ID = "{http://www.w3.org/XML/1998/namespace}id"


class CastList:
    def __init__(self, root: Element, turns: list[Element]) -> None:
        self._by_label: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
        labels: dict[str, Counter[str]] = defaultdict(Counter)
        for turn in turns:
            who, label = self._who(turn), self._label(turn)
            if who and label:
                self._by_label[name_key(label)][who] += 1
                labels[" ".join(who)][label] += 1
        listed = {e.get(_ID): e for e in root.iter("person", "personGrp", "role") if e.get(_ID)}
        self._groups = {key for key, element in listed.items() if element.tag == "personGrp"}
        self._names: dict[str, str] = {}
        self.genders: dict[str, str] = {}  # by name
        for key in dict.fromkeys([*listed, *(k for turn in turns for k in self._who(turn))]):
            entry = listed.get(key)
            forms = [] if entry is None else entry.xpath("persName|name|self::role")
            name = plain(forms[0]) if forms else key
            label = capwords(labels[key].most_common(1)[0][0]) if labels[key] else name
            # The Folger texts list one member of a crowd, "PLAYERS.1", as a group.
            if key in self._groups and "." in key and not re.search("(?<!u)s$|men$", label):
                self._groups.remove(key)
                name = label
            name = label if name == key else name
            taken = set(map(name_key, self._names.values()))
            self._names[key] = f"{name} ({key})" if name_key(name) in taken else name
            if entry is not None:
                given = entry.get("sex") or entry.get("gender") or ""
                self.genders[self._names[key]] = plain_gender(given)

    def speaker(self, turn: Element) -> tuple[str, bool]:
        """The speaker's name, and whether that is one person."""
        who, label = self._who(turn), self._label(turn)
        if not who and label:
            who = self._resolve(name_key(label), plain(turn.find("speaker")).endswith("."))
        if not who:
            return capwords(label) or UNKNOWN, bool(label)
        single = len(who) == 1 and who[0] not in self._groups
        return " and ".join(self._names[key] for key in who), single

    def _resolve(self, label: str, abbreviated: bool) -> tuple[str, ...]:
        """Whoever has this label elsewhere, or the one person whose name it abbreviates."""
        if self._by_label[label]:
            return self._by_label[label].most_common(1)[0][0]
        names = {key: name_key(name) for key, name in self._names.items()}
        matches = [key for key, name in names.items() if name == label]
        matches = matches or [
            key for key, name in names.items() if abbreviated and name.startswith(label)
        ]
        return tuple(matches) if len(matches) == 1 else ()

    @staticmethod
    def _who(turn: Element) -> tuple[str, ...]:
        who = turn.get("who", "")
        keys = who.split() if "#" in who else [who.strip()]
        return tuple(dict.fromkeys(key.rpartition("#")[2] for key in keys if key))

    @staticmethod
    def _label(turn: Element) -> str:
        label = plain(turn.find("speaker")).strip(" .:,[]")
        return label if any(map(str.isalpha, label)) else ""
