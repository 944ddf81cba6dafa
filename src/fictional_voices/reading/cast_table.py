"""Read a user's table of characters and their aliases."""

from collections.abc import Sequence
from pathlib import Path

from fictional_voices.errors import VoicesError
from fictional_voices.fiction.character import Character, alias_map, merged_cast, name_key
from fictional_voices.fiction.traits import GENDER, Traits, plain_gender
from fictional_voices.reading.tables.grid import Grid, read_grids
from fictional_voices.storage.spreadsheet import unguard

CAST_HEADERS = {
    **dict.fromkeys(("name", "character", "speaker"), "name"),
    **dict.fromkeys(("aliases", "alias"), "aliases"),
    **dict.fromkeys(("gender", "sex"), "gender"),
}


def read_cast(path: Path) -> list[Character]:
    """A table of `name`, `aliases` (separated by `;`) and, if wanted, `gender`."""
    grid = cast_grid(path)
    found = {CAST_HEADERS[h]: h for h in reversed(CAST_HEADERS) if h in grid.header}
    columns = {name: list(map(unguard, grid.column(header))) for name, header in found.items()}
    places = [grid.place(number) for number, _ in grid.rows]
    people = [
        character_of({name: column[i] for name, column in columns.items()}, place)
        for i, place in enumerate(places)
    ]
    refuse_shared_aliases(people, places)
    return merged_cast(people)


def read_traits(path: Path) -> dict[str, Traits]:
    """By `name_key`: each row's gender, and its cells in any other column."""
    grid = cast_grid(path)
    names = grid.column(next(h for h in CAST_HEADERS if h in grid.header))
    found = {}
    for name, (_, cells) in zip(names, grid.rows, strict=True):
        row = list(zip(grid.header, grid.names, (unguard(c.strip()) for c in cells), strict=False))
        own = {h.strip(): cell for key, h, cell in row if key not in (*CAST_HEADERS, "", "row id")}
        gender = next((cell for key, _, cell in row if CAST_HEADERS.get(key) == GENDER), "")
        found[name_key(unguard(name))] = own | {GENDER: plain_gender(gender)}
    return found


def cast_grid(path: Path) -> Grid:
    grid = read_grids(path, lambda header: len({CAST_HEADERS.get(h) for h in header} - {None}))[0]
    if "name" not in map(CAST_HEADERS.get, grid.header):
        raise VoicesError(
            f"{grid.place(grid.header_row)}: no column 'name'; the columns are name, aliases "
            "(separated by ;) and gender"
        )
    return grid


def character_of(cells: dict[str, str], place: str) -> Character:
    if not (name := " ".join(cells["name"].split())):
        raise VoicesError(f"{place}: the name is empty")
    aliases = (" ".join(alias.split()) for alias in cells.get("aliases", "").split(";"))
    gender = plain_gender(cells.get("gender", ""))
    return Character(name, tuple(filter(None, aliases)), gender if gender in ("F", "M") else "")


def refuse_shared_aliases(people: Sequence[Character], places: Sequence[str]) -> None:
    owners = alias_map(merged_cast(people))
    for person, place in zip(people, places, strict=True):
        for alias in person.aliases:
            if (owner := owners[name_key(alias)]) != owners[name_key(person.name)]:
                raise VoicesError(f"{place}: '{alias}' is already a name of {owner}")
