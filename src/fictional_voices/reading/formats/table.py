"""Read a table of dialogue: CSV, TSV, xlsx, JSON Lines or Parquet."""

import re
from functools import partial
from pathlib import Path

import polars as pl

from fictional_voices.errors import VoicesError
from fictional_voices.fiction.chapters import chapters_or_runs
from fictional_voices.fiction.notes import add_note
from fictional_voices.fiction.quote_table import QUOTE_TYPES, works
from fictional_voices.fiction.traits import plain_gender
from fictional_voices.reading.abbreviations import merge_abbreviations
from fictional_voices.reading.columns import Columns
from fictional_voices.reading.directions import without_directions, without_wordless
from fictional_voices.reading.labels import plain_labels
from fictional_voices.reading.source import read_text
from fictional_voices.reading.spoken_text import spoken_text
from fictional_voices.reading.tables.cells import column_key
from fictional_voices.reading.tables.grid import Grid, read_grids
from fictional_voices.storage.spreadsheet import unguard

# In order of preference: beside `text`, `line` is a line number.
_USUAL = {
    "speaker": ("speaker", "character", "speaker name", "character name", "who", "name"),
    "text": ("text", "dialogue", "dialog", "utterance", "quote", "quote text", "speech", "line"),
    "work": ("work", "novel", "play", "film", "movie", "book"),
    "receiver": ("receiver", "addressee", "listener", "recipient"),
    "quote_type": ("quote type", "quotetype"),
    "author": ("author",),
    "gender": ("gender", "sex"),
    "confidence": ("confidence",),
}
_DIVISIONS = ("book", "volume", "part", "season", "act", "chapter", "episode", "scene")


def has_dialogue_header(path: Path, columns: Columns) -> bool:
    """Spreadsheets also save tab-separated tables as .txt."""
    lines = read_text(path).split("\n", 20)[:20]
    rows = ([column_key(cell.strip('"')) for cell in re.split("[\t,;]", line)] for line in lines)
    return any(_recognise(columns, row) == 2 and len(row) < 30 for row in rows)


def _wanted(role: str, columns: Columns) -> tuple[str, ...]:
    given = getattr(columns, role, None)
    return (column_key(given),) if given else _USUAL[role]


def _recognise(columns: Columns, header: list[str]) -> int:
    return sum(not set(header).isdisjoint(_wanted(role, columns)) for role in ("speaker", "text"))


def read_table(path: Path, columns: Columns) -> list[pl.DataFrame]:
    grids = read_grids(path, partial(_recognise, columns))
    found = []
    for grid in grids:
        names = {role: _find(grid, role, columns) for role in _USUAL}
        work = grid.sheet if grid.sheet and len(grids) > 1 else path.stem
        rows = _rows(grid, names, columns, work)
        found += [_work(part) for part in works(rows).values()]
    return found


def _find(grid: Grid, role: str, columns: Columns) -> str | None:
    names = _wanted(role, columns)
    name = next((name for name in names if name in grid.header), None)
    if name is None and (role in ("speaker", "text") or getattr(columns, role, None)):
        raise _no_column(grid, role, names)
    return name


def _no_column(grid: Grid, role: str, names: tuple[str, ...]) -> VoicesError:
    have = ", ".join(name[:30] for name in grid.header[:15])
    return VoicesError(
        f"{grid.place(grid.header_row)}: no {role} column ({', '.join(names[:4])}) among: "
        f"{have}. Rename it, or name it with --{role} (corpus.columns.{role} in a study)."
    )


def _chapter_columns(grid: Grid, columns: Columns, work: str | None) -> list[str]:
    given = [column_key(name) for name in columns.chapter]
    for name in given:
        if name not in grid.header:
            raise _no_column(grid, "chapter", (name,))
    division = {re.sub(" (no|num|number|id)$", "", name): name for name in reversed(grid.header)}
    usual = [d for d in _DIVISIONS if d in division and division[d] != work]
    larger = [d for d in usual if d in ("chapter", "episode")]
    if "scene" in usual and any(len(set(grid.column(division[d]))) > 1 for d in larger):
        usual.remove("scene")
    return given or [division[d] for d in usual]


def _rows(grid: Grid, names: dict[str, str | None], columns: Columns, work: str) -> pl.DataFrame:
    chapter = _chapter_columns(grid, columns, names["work"])
    blank = [""] * len(grid.rows)
    cells = {
        role: [unguard(cell) for cell in grid.column(name)] if name else blank
        for role, name in names.items()
    }
    if not any(letter.isalpha() for text in cells["text"] for letter in text):
        raise VoicesError(f"{grid.place(grid.header_row + 1)}: no words in '{names['text']}'")
    numbered = names["work"] == "book" and all(
        re.fullmatch(r"\d*|[IVX]+", c) for c in cells["work"]
    )
    if numbered and not columns.work:  # Book 2 of one work
        cells["work"], chapter = blank, chapter if columns.chapter else ["book", *chapter]
    parts = {f"part {i}": grid.column(name) for i, name in enumerate(chapter)}
    # A value written once for a run of rows, as in merged cells, holds for them all.
    rows, larger = pl.DataFrame(cells | parts), list[str]()
    for column in ("work", *parts):
        carried = pl.col(column).replace("", None).forward_fill()
        rows = rows.with_columns(carried.over(larger) if larger else carried)
        larger.append(column)
    label = pl.concat_str(list(parts), separator=".", ignore_nulls=True) if parts else pl.lit("")
    kind = pl.col("quote_type").str.to_lowercase()
    sure = pl.col("confidence").str.replace(",", ".").cast(pl.Float64, strict=False)
    return rows.with_columns(
        pl.col("work").fill_null(work),
        pl.col("author").replace("", None),
        text=pl.Series([spoken_text(text) for text in cells["text"]]),
        chapter_label=label,
        quote_type=pl.when(kind.is_in(QUOTE_TYPES)).then(kind),
        gender=pl.Series([plain_gender(cell) or None for cell in cells["gender"]], dtype=pl.String),
        confidence=pl.when(sure.is_between(0, 1)).then(sure),
        predicted=pl.lit(any(cells["confidence"])),
    ).drop(parts)


def _work(rows: pl.DataFrame) -> pl.DataFrame:
    if not rows["predicted"][0]:  # our own table holds a novel's very words
        rows = merge_abbreviations(plain_labels(without_directions(rows)), dotted_only=True)
    rows = rows.with_columns(pl.col("predicted") & pl.col("confidence").ne_missing(1))
    spoken = without_wordless(rows, "Rows with no text")
    originals = spoken.filter(_originals(spoken)) if spoken["receiver"].n_unique() > 1 else spoken
    quotes = chapters_or_runs(originals.drop("receiver"))
    if copies := len(spoken) - len(originals):
        quotes = add_note(
            quotes, f"Rows that repeat a turn for another receiver, counted once: {copies:,}."
        )
    return quotes


def _originals(rows: pl.DataFrame, longest_turn: int = 100) -> list[bool]:
    """False for each row of a turn that directly repeats the last one, to someone new."""
    lines = rows.select("chapter_label", "speaker", "text").rows()
    heard_by = [{receiver} for receiver in rows["receiver"]]
    keep = [True] * len(lines)
    i = 1
    while i < len(lines):
        size = 1
        for k in range(1, min(i, longest_turn) + 1):
            if lines[i - k][:2] != lines[i][:2]:
                break
            if lines[i - k] == lines[i] and lines[i - k : i] == lines[i : i + k]:
                copy = range(i, i + k)
                if all(heard_by[j].isdisjoint(heard_by[j - k]) for j in copy):
                    for j in copy:
                        keep[j] = False
                        heard_by[j] |= heard_by[j - k]
                    size = k
                    break
        i += size
    return keep
