"""A book's folder: the store, and the files that are a view of it."""

import json
from base64 import b64decode, b64encode
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

import polars as pl

from fictional_voices.corrections.cast_edits import CAST_COLUMNS
from fictional_voices.corrections.record import Cells, Correction, Version, row_id
from fictional_voices.corrections.saved_quotes import (
    CHANGED_FROM,
    PARTS,
    QUOTE_COLUMNS,
    WRITTEN_AS,
    parts_of,
)
from fictional_voices.corrections.sheet import (
    ROW_ID,
    header_of,
    users_cells,
    users_columns,
    write_sheet,
)
from fictional_voices.corrections.store import FOLDER_FORMAT, Store
from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import Span
from fictional_voices.fiction.quote_table import parts_column
from fictional_voices.provenance.digests import digest
from fictional_voices.storage.files import write_bytes, write_json, write_text
from fictional_voices.storage.folders import ATTRIBUTED, STORE


class OvertakenError(VoicesError):
    """The folder changed while a run was guessing. Nothing is lost, and another run mends it."""


class BookFolder:
    def __init__(self, path: Path) -> None:
        self.path, self.quotes, self.cast = path, path / "quotes.csv", path / "cast.csv"
        self.store = Store(path / STORE)
        self.opened, self._head = self._contents(), self.store.head

    def _contents(self) -> dict[str, str]:
        files = (file for file in (self.quotes, self.cast) if file.exists())
        return {file.name: b64encode(file.read_bytes()).decode() for file in files}

    @cached_property
    def format_1(self) -> dict[str, Any]:
        """What a release before the store had written; empty if there is nothing to migrate."""
        marker = self.path / ATTRIBUTED
        if self.store.head or not marker.exists():
            return {}
        try:
            written: dict[str, Any] = json.loads(marker.read_bytes())
            if written["format"] > FOLDER_FORMAT:
                raise VoicesError(f"{self.path} is from a later fictional-voices: upgrade this one")
        except (ValueError, KeyError, TypeError):
            raise VoicesError(
                f"{marker} is damaged. Restore it if you can. Otherwise set the confidence to 1 "
                "in each row of quotes.csv that you have corrected, and delete it."
            ) from None
        return written if written["format"] == 1 else {}

    @cached_property
    def text(self) -> str:
        """The edition that was last attributed here, if any."""
        if self.store.latest:
            return self.store.get("edition", self.store.latest.edition) or ""
        copy = self.path / "book.txt"
        return copy.read_bytes().decode(errors="replace") if copy.exists() else ""

    @property
    def is_used(self) -> bool:
        return bool(self.store.head or self.quotes.exists())

    @property
    def has_edits(self) -> bool:
        """Recorded, or perhaps not yet."""
        return not self.store.record.is_empty or self.is_saved_since or bool(self.store.edits())

    @property
    def is_saved_since(self) -> bool:
        return self.store.get("about", "written") != digest(self.opened)

    def refuse_others_files(self, text: str) -> None:
        copy = self.path / "book.txt"
        kept = copy.read_bytes().decode(errors="replace") if copy.exists() else text
        known = (*self.store.names("edition"), self.format_1.get("text"), digest(text))
        is_ours = digest(kept) in known or (self.quotes.exists() and not self.store.head)
        others = [] if is_ours else [copy]
        if not self.is_used:
            others += [f for n in ("book.html", "quotes.jsonl") if (f := self.path / n).exists()]
        if others:
            raise VoicesError(f"{others[0]} would be written over: move it, or give another --out")

    def back_up(self, file: Path) -> Path:
        copies = (self.path / f"{file.name}.{n}.bak" for n in count(1))
        copy = next(copy for copy in copies if not copy.exists())
        write_bytes(copy, file.read_bytes())
        return copy

    def write(self, version: Version, unplaced: list[Correction]) -> Version:
        """The store first: tables that a kill leaves behind are then merely stale."""
        name, latest = self.store.head or "", self.store.latest
        if Store(self.store.path).head != self._head:
            raise OvertakenError(f"another run wrote to {self.path} meanwhile: run this again")
        if latest and _but_for_marks(latest) == _but_for_marks(version):
            version = latest  # a run that changes nothing keeps the marks, and what undo undoes
        else:
            version.parent = self.store.head
            version.replaced = self.opened if self.is_saved_since else {}
            name = self.store.add_version(version)
        self.store.commit()
        if self._contents() != self.opened:
            raise OvertakenError(f"a file in {self.path} was saved during the run: run it again")
        self._write_tables(name, version)
        self._write_unplaced(unplaced)
        write_json(self.path / ATTRIBUTED, {"format": FOLDER_FORMAT})  # keeps older releases out
        self.store.put("about", "written", digest(self._contents()))
        self.store.commit()
        return version

    def _write_tables(self, name: str, version: Version) -> None:
        quotes = [
            cells | {WRITTEN_AS: cells["speaker"], ROW_ID: row_id(name, n)}
            for n, cells in enumerate(version.quotes)
        ]
        cast = [
            {"name": row.name, "aliases": "; ".join(row.aliases), "gender": row.gender}
            | {ROW_ID: row_id(name, n), **row.cells}
            for n, row in enumerate(version.cast)
        ]
        write_sheet(self.quotes, QUOTE_COLUMNS, quotes)
        write_sheet(self.cast, CAST_COLUMNS, cast)
        self._write_copies(quotes, version.edition)

    def _write_copies(self, quotes: list[Cells], edition: str) -> None:
        text = self.store.get("edition", edition) or ""
        write_text(self.path / "quotes.jsonl", as_frame(quotes, text).write_ndjson())
        write_text(self.path / "book.txt", text)

    def _write_unplaced(self, unplaced: list[Correction]) -> None:
        file = self.path / "unplaced.csv"
        texts = {
            name: self.store.get("edition", name) or "" for name in {s.edition for s in unplaced}
        }
        rows = [
            {"speaker": "not speech" if said.is_speech is False else said.speaker or ""}
            | {"text": said.text, "context": _around(said.span, texts[said.edition])}
            | users_cells(said.cells)
            for said in unplaced
        ]
        if rows:
            write_sheet(file, ("speaker", "text", "context"), rows)
        else:
            file.unlink(missing_ok=True)

    def undo(self) -> tuple[Version, list[Path]]:
        """Put back the record and the tables as the last run found them, edits and all."""
        latest = self.store.latest
        earlier = self.store.version(latest.parent or "") if latest else None
        if not latest or not latest.parent or not earlier:
            raise VoicesError(f"{self.path} has no earlier run to go back to")
        files = (file for file in (self.quotes, self.cast) if file.exists())
        copies = [self.back_up(file) for file in files] if self.is_saved_since else []
        self._write_tables(latest.parent, earlier)
        for name, data in latest.replaced.items():
            write_bytes(self.path / name, b64decode(data))
        self.store.put("about", "head", latest.parent)
        self.store.put("about", "written", "")
        self.store.commit()
        return earlier, copies


def _around(span: Span, text: str) -> str:
    return " ".join(text[max(span[0] - 80, 0) : span[1] + 80].split())


def _but_for_marks(version: Version) -> object:
    quotes = [{k: c for k, c in cells.items() if k != CHANGED_FROM} for cells in version.quotes]
    return version.edition, quotes, version.cast, version.record


def as_frame(quotes: list[Cells], text: str) -> pl.DataFrame:
    names = {key: key for key in QUOTE_COLUMNS}
    for key in users_columns(quotes):
        header = header_of(key)
        names[key] = (
            header if header not in ("", PARTS, *names.values()) else f"column {len(names) + 1}"
        )
    columns = {name: [row.get(key) or None for row in quotes] for key, name in names.items()}
    table = pl.DataFrame(columns, dict.fromkeys(columns, pl.String))
    whole = ["start", "end", *["chapter"] * table["chapter"].str.contains(r"^\d+$").all()]
    table = table.cast({**dict.fromkeys(whole, pl.Int64), "confidence": pl.Float64})
    return table.with_columns(parts_column(text, list(map(parts_of, quotes))))
