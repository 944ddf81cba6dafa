"""A work's characters, and which speakers' names stand for one."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

UNKNOWN = "Unknown"
_NOT_ONE_PERSON = re.compile(
    r"(the )?(all|both|everyone|everybody|omnes|others|together|several|many|voices|tous|alle"
    r"|(crowd|group)( of .*)?|unknown|unknowable|(scene|stage) directions?)|_.*|\W*"
)


@dataclass(frozen=True)
class Character:
    name: str
    aliases: tuple[str, ...] = ()
    gender: str = ""  # F, M, or empty when unknown


def name_key(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def alias_map(cast: list[Character]) -> dict[str, str]:
    return {name_key(alias): p.name for p in cast for alias in (p.name, *p.aliases)}


def is_group(speaker: str, known: Mapping[str, str]) -> bool:
    if _NOT_ONE_PERSON.fullmatch(speaker.casefold().strip("#.:")):
        return True
    parts = re.split(r"\s+(?:and|und|et|y)\s+|[,;/&+]", speaker, flags=re.IGNORECASE)
    if len(parts) == 1:
        return False
    # "Rosa and Tom" is two people even if neither speaks alone; "Smith, John" is one.
    joined = re.search(r"(?i)\sand\s|&|\+", speaker)
    return bool(joined) or all(name_key(part) in known for part in parts if part.strip())


def merged_cast(people: Sequence[Character]) -> list[Character]:
    """Whoever is named among another's aliases is that other. Any other alias goes to the first."""
    owner = {name_key(person.name): name_key(person.name) for person in people}

    def root(key: str) -> str:
        return key if owner[key] == key else root(owner[key])

    for person in people:
        for key in map(name_key, person.aliases):
            if owner.get(key) == key:
                owner[key] = root(name_key(person.name))
    cast: dict[str, Character] = {}
    taken = {key for key in owner if root(key) == key}
    for person in sorted(people, key=lambda p: root(name_key(p.name)) != name_key(p.name)):
        key = root(name_key(person.name))
        whole = cast.get(key, Character(person.name))
        names = {name_key(name): name for name in (person.name, *person.aliases)}
        aliases = [
            name
            for k, name in names.items()
            if k not in taken and root(k if k in owner else key) == key
        ]
        taken |= set(map(name_key, aliases))
        cast[key] = Character(whole.name, (*whole.aliases, *aliases), whole.gender or person.gender)
    return list(cast.values())
