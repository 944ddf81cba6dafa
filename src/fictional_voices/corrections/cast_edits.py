"""The user's edits to `cast.csv`: what they typed in it since it was last read."""

from dataclasses import replace
from pathlib import Path

from fictional_voices.corrections.cast_changes import as_people, as_rows, change_cast, without
from fictional_voices.corrections.record import CastChange, CastRow, Record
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
_REMOVED = "removed"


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
    kept = [replace(p, aliases=without(p.aliases, split_off)) for p in people if p in unedited]
    now = as_rows(merged_cast([*(person for person, _ in edited), *kept]))

    seen, changes = dict(record.seen.get(f"{name} cast", {})), list[CastChange]()
    for row in now:
        before = origins[key := name_key(row.name)]
        cells = (before.cells if before else {}) | theirs[key]
        row.cells = {column: cell for column, cell in cells.items() if cell}
        if row != before and seen.get(key) != row.model_dump_json():
            earlier = seen.get(key) or seen.get(name_key(before.name) if before else "", _REMOVED)
            last = before if earlier == _REMOVED else CastRow.model_validate_json(earlier)
            changes.append((last, row))
            seen[key] = row.model_dump_json()
    remaining = {name_key(o.name) for row in now if (o := origins[name_key(row.name)])}
    owners = alias_map(as_people(now))
    gone = {
        key: row.name for key, row in by_name.items() if key not in remaining and key not in owners
    }
    is_filtered = named and 2 * len(gone) > len(written)
    removed = [key for key in gone if seen.get(key) != _REMOVED and not is_filtered]
    change_cast(record, proposed, [*changes, *((by_name[key], None) for key in removed)])
    if changes or removed:
        record.seen[f"{name} cast"] = seen | dict.fromkeys(removed, _REMOVED)
    if is_filtered:
        return f"Most rows were missing from {path.name}, as if it was filtered, and are put back."
    return f"Removed from the cast: {', '.join(map(gone.__getitem__, removed))}." * bool(removed)
