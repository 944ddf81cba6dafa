"""Read a user's table of characters and their aliases."""

from pathlib import Path

from fictional_voices.errors import VoicesError
from fictional_voices.fiction.character import Character, name_key
from fictional_voices.reading.tables.grid import read_grids
from fictional_voices.storage.spreadsheet import unguard

_GENDERS = {"f": "F", "female": "F", "woman": "F", "m": "M", "male": "M", "man": "M"}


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
