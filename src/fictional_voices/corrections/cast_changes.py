"""The user's changes to the cast, kept apart from the proposed cast so that it can still grow."""

from collections.abc import Container, Sequence
from dataclasses import asdict

from fictional_voices.corrections.record import CastChange, CastRow, Record
from fictional_voices.fiction.character import Character, alias_map, merged_cast, name_key


def as_rows(people: Sequence[Character]) -> list[CastRow]:
    return [CastRow(**asdict(person)) for person in people]


def as_people(rows: Sequence[CastRow]) -> list[Character]:
    return [Character(row.name, row.aliases, row.gender) for row in rows]


def current_cast(record: Record, proposed: list[CastRow]) -> list[CastRow]:
    """The user's rows, and whoever else is proposed or given, in that cast's order."""
    edited = as_rows(merged_cast(as_people(record.edited_cast)))
    cells = {name_key(row.name): row.cells for row in reversed(record.edited_cast)}
    owners = alias_map(as_people(edited))
    own = {row.name: row.model_copy(update={"cells": cells[name_key(row.name)]}) for row in edited}
    decided = {*map(name_key, own), *record.removed_names}
    cast: dict[str, CastRow] = {}
    for person in proposed if record.given_cast is None else record.given_cast:
        if owner := owners.get(name_key(person.name)):
            cast[owner] = own[owner]
        elif decided.isdisjoint(map(name_key, (person.name, *person.aliases))):
            cast[person.name] = person.model_copy(
                update={"aliases": without(person.aliases, owners)}
            )
    return list((cast | own).values())


def cast_names(record: Record, cast: list[CastRow]) -> dict[str, str]:
    """Whom each `name_key` stands for, a name that was since changed too."""
    names = alias_map(as_people(cast))
    return {old: names.get(name_key(new), new) for old, new in record.renamed.items()} | names


def change_cast(record: Record, proposed: list[CastRow], changes: Sequence[CastChange]) -> None:
    """Only what differs between a row's two states is changed, so other edits to it stand."""
    if not changes:
        return
    cast = current_cast(record, proposed)
    names, rows = cast_names(record, cast), {row.name: row for row in cast}
    for before, after in changes:
        now = rows.get(names.get(name_key(before.name), "")) if before else None
        if before and now and after:
            _set(record, changed := _changed(now, before, after), now)
            rows[now.name] = changed
        elif after:
            _set(record, after, before)
        elif before:
            _remove(record, name_key(before.name))


def _changed(now: CastRow, before: CastRow, after: CastRow) -> CastRow:
    def renamed(name: str) -> str:
        return after.name if name == before.name else name

    kept = (a for a in now.aliases if a in after.aliases or a not in before.aliases)
    added = (alias for alias in after.aliases if alias not in before.aliases)
    aliases = dict.fromkeys([*map(renamed, kept), *added])
    aliases.pop(renamed(now.name), None)
    cells = dict.fromkeys(before.cells, "") | after.cells
    typed = {column: cell for column, cell in cells.items() if cell != before.cells.get(column)}
    return CastRow(
        name=renamed(now.name),
        aliases=tuple(aliases),
        gender=now.gender if after.gender == before.gender else after.gender,
        cells={column: cell for column, cell in (now.cells | typed).items() if cell},
    )


def without(aliases: Sequence[str], keys: Container[str]) -> tuple[str, ...]:
    return tuple(alias for alias in aliases if name_key(alias) not in keys)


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
