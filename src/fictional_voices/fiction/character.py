"""A work's characters, and which speakers' names stand for one."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

UNKNOWN = "Unknown"
_NOT_ONE_PERSON = re.compile(
    r"(the )?(all|both|everyone|everybody|omnes|others|together|several|many|voices|tous|alle"
    r"|(crowd|group)( of .*)?|unknown|unknowable)|_.*|\W*"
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
    if _NOT_ONE_PERSON.fullmatch(speaker.casefold().rstrip(".:")):
        return True
    parts = re.split(r"\s+(?:and|und|et|y)\s+|[,;/&+]", speaker, flags=re.IGNORECASE)
    if len(parts) == 1:
        return False
    # "Rosa and Tom" is two people even if neither speaks alone; "Smith, John" is one.
    joined = re.search(r"(?i)\sand\s|&|\+", speaker)
    return bool(joined) or all(name_key(part) in known for part in parts if part.strip())
