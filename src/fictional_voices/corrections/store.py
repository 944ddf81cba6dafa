"""`corrections.db`: a book's editions, the versions of its tables, and the journal of edits."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from fictional_voices.corrections.edit import Edit
from fictional_voices.corrections.record import Record, Version
from fictional_voices.errors import VoicesError
from fictional_voices.provenance.digests import digest

FOLDER_FORMAT = 2


class Store:
    """What is added stays in memory until `commit`, which writes all of it or none."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._added: dict[tuple[str, str], str] = {}
        self._versions: dict[str, Version | None] = {}
        if int(self.get("about", "format") or 0) > FOLDER_FORMAT:
            raise VoicesError(f"{path.parent} is from a later fictional-voices: upgrade this one")

    @property
    def head(self) -> str | None:
        """The name of the version that the tables should show."""
        return self.get("about", "head")

    @property
    def latest(self) -> Version | None:
        return self.version(self.head or "")

    @property
    def record(self) -> Record:
        """A copy to add to."""
        return self.latest.record.model_copy(deep=True) if self.latest else Record()

    def version(self, name: str) -> Version | None:
        if name not in self._versions:
            stored = self.get("version", name)
            self._versions[name] = self._whole(json.loads(stored)) if stored else None
        return self._versions[name]

    def _whole(self, stored: dict[str, Any]) -> Version:
        columns = {
            key: json.loads(self.get("column", name) or "")
            for key, name in stored.pop("columns", {}).items()
        }
        rows = (zip(columns, cells, strict=True) for cells in zip(*columns.values(), strict=True))
        quotes = [{key: cell for key, cell in row if cell is not None} for row in rows]
        return Version.model_validate({"quotes": quotes} | stored)

    def add_version(self, version: Version) -> str:
        """Each column is stored once, however many versions have it: most never change."""
        stored = version.model_dump(exclude={"quotes", "replaced"})
        stored["columns"] = {}
        for key in dict.fromkeys(key for cells in version.quotes for key in cells):
            column = json.dumps([cells.get(key) for cells in version.quotes])
            stored["columns"][key] = digest(column)[:16]
            self.put("column", stored["columns"][key], column)
        self._versions[name := digest(stored)[:8]] = version
        self.put("version", name, json.dumps(stored | {"replaced": version.replaced}))
        self.put("about", "head", name)
        return name

    def edits(self, after: int = 0) -> list[Edit]:
        """The journal, whose edits are numbered from 1."""
        if not self.path.exists():
            return []
        with self._connected() as database:
            query = "select value from items where kind = 'edit' and name > ? order by name"
            found = database.execute(query, (after,))
            return [Edit.model_validate_json(zlib.decompress(value)) for (value,) in found]

    def append(self, edit: Edit) -> int:
        """Written at once, so it needs no lock on the folder. Gives its number."""
        with self._connected() as database, database:
            row = database.execute(
                "insert into items select 'edit', count(*) + 1, ? from items where kind = 'edit'",
                (zlib.compress(edit.model_dump_json().encode()),),
            ).lastrowid
            query = "select name from items where rowid = ?"
            return int(database.execute(query, (row,)).fetchone()[0])

    def add_edition(self, text: str) -> str:
        if (name := digest(text)) not in self.names("edition"):
            self.put("edition", name, text)
        return name

    def get(self, kind: str, name: str) -> str | None:
        if (kind, name) in self._added or not self.path.exists():
            return self._added.get((kind, name))
        with self._connected() as database:
            query = "select value from items where kind = ? and name = ?"
            found = database.execute(query, (kind, name)).fetchone()
            return zlib.decompress(found[0]).decode() if found else None

    def names(self, kind: str) -> list[str]:
        """Oldest first."""
        stored = []
        if self.path.exists():
            with self._connected() as database:
                query = "select name from items where kind = ? order by rowid"
                stored = [name for (name,) in database.execute(query, (kind,))]
        return [*dict.fromkeys([*stored, *(name for its, name in self._added if its == kind)])]

    def put(self, kind: str, name: str, value: str) -> None:
        if self.get(kind, name) != value:
            self._added[kind, name] = value

    def commit(self) -> None:
        self.put("about", "format", str(FOLDER_FORMAT))
        rows = [(*key, zlib.compress(value.encode())) for key, value in self._added.items()]
        if rows:
            with self._connected() as database, database:
                database.executemany("insert or replace into items values (?, ?, ?)", rows)
        self._added.clear()

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path)) as database:
                database.execute(
                    "create table if not exists items (kind, name, value, primary key (kind, name))"
                )
                yield database
        except sqlite3.OperationalError as error:
            raise VoicesError(f"cannot use {self.path}: {error}") from None
        except (sqlite3.DatabaseError, zlib.error):
            raise VoicesError(
                f"{self.path} is damaged. Move it away and run again: the corrections that "
                "quotes.csv and cast.csv show are then read back from them."
            ) from None
