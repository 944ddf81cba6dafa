"""Settle who is who: one spelling a speaker, aliases merged, groups told from characters."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import polars as pl

from fictional_voices.core.errors import VoicesError
from fictional_voices.core.spreadsheet import unguard
from fictional_voices.corpus.cast import Character
from fictional_voices.corpus.tables.grid import read_grids

UNKNOWN = "Unknown"
_NOT_ONE_PERSON = re.compile(
    r"(the )?(all|both|everyone|everybody|omnes|others|together|several|many|voices|tous|alle"
    r"|(crowd|group)( of .*)?|unknown|unknowable)|_.*|\W*"
)
_GENDERS = {"f": "F", "female": "F", "woman": "F", "m": "M", "male": "M", "man": "M"}


def name_key(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def settle_speakers(quotes: pl.DataFrame, aliases: Mapping[str, str]) -> pl.DataFrame:
    """`aliases` maps a `name_key` to the name that it stands for."""
    written = [" ".join(speaker.split()) or UNKNOWN for speaker in quotes["speaker"]]
    written = [aliases.get(name_key(speaker), speaker) for speaker in written]
    spelling: dict[str, str] = {}
    for speaker, _ in Counter(written).most_common():
        spelling.setdefault(name_key(speaker), speaker)
    speakers = pl.Series([spelling[name_key(speaker)] for speaker in written], dtype=pl.String)
    named = set(aliases.values())
    people = [s for s in spelling.values() if s in named or not is_group(s, spelling)]
    character = speakers.is_in(people)
    if "character" in quotes.columns:
        character &= quotes["character"]
    return quotes.with_columns(speaker=speakers, character=character)


def is_group(speaker: str, known: Mapping[str, str]) -> bool:
    if _NOT_ONE_PERSON.fullmatch(speaker.casefold().rstrip(".:")):
        return True
    parts = re.split(r"\s+(?:and|und|et|y)\s+|[,;/&+]", speaker, flags=re.IGNORECASE)
    if len(parts) == 1:
        return False
    # "Rosa and Tom" is two people even if neither speaks alone; "Smith, John" is one.
    joined = re.search(r"(?i)\sand\s|&|\+", speaker)
    return bool(joined) or all(name_key(part) in known for part in parts if part.strip())


def read_cast(path: Path) -> list[Character]:
    """A table of `name`, `aliases` (separated by `;`) and, if wanted, `gender`."""
    usual = (("name", "character", "speaker"), ("aliases", "alias"), ("gender", "sex"))
    grid = read_grids(path, lambda header: sum(any(n in header for n in u) for u in usual))[0]
    found = [next((name for name in names if name in grid.header), None) for names in usual]
    if found[0] is None:
        raise VoicesError(
            f"{grid.place(grid.header_row)}: no column 'name'; the columns are name, aliases "
            "(separated by ;) and gender"
        )
    columns = [grid.column(name) if name else [""] * len(grid.rows) for name in found]
    cast: dict[str, Character] = {}
    owners: dict[str, str] = {}
    for (row, _), name, aliases, gender in zip(grid.rows, *columns, strict=True):
        name = " ".join(unguard(name).split())
        if not name:
            raise VoicesError(f"{grid.place(row)}: the name is empty")
        earlier = cast.get(name_key(name), Character(name))
        others = [" ".join(alias.split()) for alias in unguard(aliases).split(";") if alias.strip()]
        for alias in (name, *others):
            if (owner := owners.setdefault(name_key(alias), earlier.name)) != earlier.name:
                raise VoicesError(f"{grid.place(row)}: '{alias}' is already a name of {owner}")
        gender = _GENDERS.get(gender.casefold(), earlier.gender)
        cast[name_key(name)] = Character(earlier.name, (*earlier.aliases, *others), gender)
    return list(cast.values())


def alias_map(cast: list[Character]) -> dict[str, str]:
    return {name_key(alias): p.name for p in cast for alias in (p.name, *p.aliases)}
