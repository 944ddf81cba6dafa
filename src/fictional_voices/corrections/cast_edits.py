"""The user's edits to `cast.csv`, kept apart from the proposed cast so that it can still grow."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from fictional_voices.corrections.record import CastRow, Record
from fictional_voices.corrections.sheet import (
    ROW_ID,
    SavedRow,
    saved_rows,
    users_cells,
    usual_version,
)
from fictional_voices.corrections.store import Store
from fictional_voices.fiction.character import Character, alias_map, merged_cast, name_key
from fictional_voices.reading.cast_table import (
    CAST_HEADERS,
    cast_grid,
    character_of,
    refuse_shared_aliases,
)
from fictional_voices.reading.tables.cells import column_key

CAST_COLUMNS = ("name", "aliases", "gender", ROW_ID)


def as_rows(people: Sequence[Character]) -> list[CastRow]:
    return [CastRow(**asdict(person)) for person in people]


def as_people(rows: Sequence[CastRow]) -> list[Character]:
    return [Character(row.name, row.aliases, row.gender) for row in rows]


def take_cast_edits(path: Path, record: Record, store: Store, proposed: list[CastRow]) -> str:
    """Gives what the user should be told of any rows that are gone."""
    rows = saved_rows(cast_grid(path), CAST_HEADERS | {column_key(ROW_ID): ROW_ID})
    named = usual_version(rows)
    name = named or store.head or ""
    written = version.cast if (version := store.version(name)) else proposed
    by_name = {name_key(row.name): row for row in written}
    people = [character_of(row.cells, row.place) for row in rows]
    listed = {name_key(person.name) for person in people}

    def origin(row: SavedRow, person: Character) -> CastRow | None:
        own, number = row.written_in or ("", 0)
        renamed = version and own == name and number < len(written)
        if renamed and name_key(written[number].name) not in listed:
            return by_name.get(name_key(person.name), written[number])
        return by_name.get(name_key(person.name))

    origins = {name_key(p.name): origin(r, p) for r, p in zip(rows, people, strict=True)}
    theirs = {name_key(p.name): users_cells(r.cells) for r, p in zip(rows, people, strict=True)}
    # Where two rows claim a name, the one that was edited is what the user means.
    unedited = as_people(written)
    edited = [(p, row.place) for p, row in zip(people, rows, strict=True) if p not in unedited]
    refuse_shared_aliases([p for p, _ in edited], [place for _, place in edited])
    split_off = {name_key(p.name) for p, _ in edited} - by_name.keys()
    kept = [_without(person, split_off) for person in people if person in unedited]
    now = as_rows(merged_cast([*(person for person, _ in edited), *kept]))

    def is_new(key: str, value: str) -> bool:
        seen = record.seen.setdefault(f"{name} cast", {})
        earlier, seen[key] = seen.get(key), value
        return earlier != value

    for row in now:
        before = origins[key := name_key(row.name)]
        cells = (before.cells if before else {}) | theirs[key]
        row.cells = {column: cell for column, cell in cells.items() if cell}
        if row != before and is_new(key, row.model_dump_json()):
            _set(record, row, before)
    remaining = {name_key(o.name) for row in now if (o := origins[name_key(row.name)])}
    owners = alias_map(as_people(now))
    gone = {
        key: row.name for key, row in by_name.items() if key not in remaining and key not in owners
    }
    if named and 2 * len(gone) > len(written):
        return f"Most rows were missing from {path.name}, as if it was filtered, and are put back."
    removed = [key for key in gone if is_new(key, "removed")]
    for key in removed:
        _remove(record, key)
    return f"Removed from the cast: {', '.join(map(gone.__getitem__, removed))}." * bool(removed)


def current_cast(record: Record, proposed: list[CastRow]) -> list[CastRow]:
    """The user's rows, and whoever else is proposed or given, in that cast's order."""
    edited = as_rows(merged_cast(as_people(record.edited_cast)))
    cells = {name_key(row.name): row.cells for row in reversed(record.edited_cast)}
    owners = alias_map(as_people(edited))
    own = {row.name: row.model_copy(update={"cells": cells[name_key(row.name)]}) for row in edited}
    decided = {*map(name_key, own), *record.removed_names}
    cast: dict[str, CastRow] = {}
    for person in as_people(proposed if record.given_cast is None else record.given_cast):
        if owner := owners.get(name_key(person.name)):
            cast[owner] = own[owner]
        elif decided.isdisjoint(map(name_key, (person.name, *person.aliases))):
            cast[person.name] = as_rows([_without(person, set(owners))])[0]
    return list((cast | own).values())


def cast_names(record: Record, cast: list[CastRow]) -> dict[str, str]:
    """Whom each `name_key` stands for, a name that was since changed too."""
    names = alias_map(as_people(cast))
    return {old: names.get(name_key(new), new) for old, new in record.renamed.items()} | names


def _without(person: Character, names: set[str]) -> Character:
    aliases = tuple(alias for alias in person.aliases if name_key(alias) not in names)
    return Character(person.name, aliases, person.gender)


def _set(record: Record, row: CastRow, before: CastRow | None) -> None:
    if before and before.name != row.name:
        _remove(record, name_key(before.name))
        earlier = [key for key, name in record.renamed.items() if name == before.name]
        record.renamed |= dict.fromkeys([*earlier, name_key(before.name)], row.name)
    _remove(record, name_key(row.name))
    record.removed_names.remove(name_key(row.name))
    record.edited_cast.insert(0, row)


def _remove(record: Record, key: str) -> None:
    record.edited_cast = [row for row in record.edited_cast if name_key(row.name) != key]
    record.removed_names = sorted({*record.removed_names, key})
