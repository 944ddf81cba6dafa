"""`quotes.csv` as the user saved it, each row beside the one that was written.

A row names the version that wrote it, so a table that stayed open over any number of runs, or
was sorted or filtered, is compared with what it really began as.
"""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from fictional_voices.attribution.attributor import COLUMNS
from fictional_voices.corrections.record import Cells, Correction
from fictional_voices.corrections.sheet import ROW_ID, SavedRow, saved_rows, usual_version
from fictional_voices.corrections.store import Store
from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import Quote, Span
from fictional_voices.fiction.character import name_key
from fictional_voices.reading.tables.cells import column_key
from fictional_voices.reading.tables.grid import read_grid_with

CHANGED_FROM, WRITTEN_AS = "changed_from", "written_as"
PARTS, LIKELY = "parts", "likely"  # kept in the store; a spreadsheet has no cell for a list
QUOTE_COLUMNS = (*COLUMNS, CHANGED_FROM, WRITTEN_AS, ROW_ID)


@dataclass(frozen=True)
class Saved:
    """A row of the user's, beside the one that was written."""

    row: SavedRow
    version: str
    edition: str  # empty if the text that its offsets count in is not known
    written: Cells  # empty for a row that the user added

    @property
    def span(self) -> Span:
        return span_of(self.row.cells)

    def correction(self, speaker: str | None = None) -> Correction:
        text = self.row.cells.get("text", "")
        return Correction(edition=self.edition, span=self.span, text=text, speaker=speaker)


def read_quote_rows(path: Path) -> list[SavedRow]:
    grid = read_grid_with(path, ("start", "end", "speaker"))
    rows = saved_rows(grid, {column_key(name): name for name in QUOTE_COLUMNS})
    for row in rows:
        try:
            span_of(row.cells), confidence_of(row.cells)
        except ValueError:
            raise VoicesError(f"{row.place}: start, end and confidence must be numbers") from None
    return rows


def span_of(cells: Cells) -> Span:
    start, end = (re.sub(r"[,.]0{1,2}$|[,.\s]", "", cells[edge]) for edge in ("start", "end"))
    return int(start), int(end)


def parts_of(cells: Cells) -> Quote:
    return [(start, end) for start, end in json.loads(cells.get(PARTS, "[]"))] or [span_of(cells)]


def confidence_of(cells: Cells) -> float:
    cell = cells.get("confidence", "").replace(",", ".")
    return float(cell.rstrip("% ") or 0) / (100 if cell.endswith("%") else 1)


def beside_written(rows: list[SavedRow], store: Store, texts: list[str]) -> list[Saved]:
    """`texts` are editions to try if the store knows nothing of these rows."""
    name = usual_version(rows) or _likeliest_version(rows, store)
    usual = store.version(name)
    if usual is None:
        edition = next((store.add_edition(text) for text in texts if _are_from(rows, text)), "")
        return [Saved(row, name, edition, _as_it_says(row.cells)) for row in rows]
    claimed = {place[1] for row in rows if (place := row.written_in) and place[0] == name}
    by_start = {int(q["start"]): q for n, q in enumerate(usual.quotes) if n not in claimed}
    saved, by_span = [], dict[str, dict[Span, Cells]]()
    for row in rows:
        own, number = row.written_in or ("", 0)
        if (version := store.version(own)) and number < len(version.quotes):
            written = version.quotes[number]
            if span_of(written) != span_of(row.cells):  # perhaps sorted without its row_id
                if own not in by_span:
                    by_span[own] = {span_of(q): q for q in reversed(version.quotes)}
                written = by_span[own].get(span_of(row.cells), written)
            saved.append(Saved(row, own, version.edition, written))
        else:
            saved.append(Saved(row, name, usual.edition, by_start.get(span_of(row.cells)[0], {})))
    return saved


def _likeliest_version(rows: list[SavedRow], store: Store) -> str:
    """For a table that has lost its `row_id`, or is of format 1."""

    def marks(table: list[Cells]) -> set[tuple[object, ...]]:
        facts = ((span_of(q)[0], name_key(q["speaker"]), confidence_of(q)) for q in table)
        return {
            mark for start, who, sure in facts for mark in ((start,), (start, who), (start, sure))
        }

    own = marks([row.cells for row in rows])
    shared = {
        name: len(own & marks(version.quotes))
        for name in [*filter(None, [store.head]), *reversed(store.names("version"))]
        if (version := store.version(name))
    }
    best = max(shared, key=shared.__getitem__, default="")
    return best if 2 * shared.get(best, 0) >= len(rows) else ""


def _are_from(rows: list[SavedRow], text: str) -> bool:
    def opening(words: str) -> list[str]:
        return re.findall(r"[^\W_]", words)[:2]

    fitting = (
        opening(text[slice(*span_of(r.cells))]) == opening(r.cells.get("text", "")) for r in rows
    )
    return sum(fitting) >= 0.9 * len(rows)


def _as_it_says(cells: Cells) -> Cells:
    """The row as it was written, as far as the row itself can tell."""
    ours = {name: cells[name] for name in COLUMNS if name in cells}
    return ours | {"speaker": cells.get(WRITTEN_AS, cells["speaker"]), "confidence": ""}
