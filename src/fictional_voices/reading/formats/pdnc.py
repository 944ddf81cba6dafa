"""Read folders laid out as the Project Dialogism Novel Corpus is."""

import ast
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import clean_text
from fictional_voices.fiction.chapters import equal_runs
from fictional_voices.fiction.character import Character
from fictional_voices.fiction.excerpts import excerpt_columns
from fictional_voices.fiction.quote_table import QUOTE_TYPES
from fictional_voices.reading.columns import Columns
from fictional_voices.reading.source import read_text
from fictional_voices.reading.tables.cells import column_key
from fictional_voices.reading.tables.grid import read_grid_with
from fictional_voices.reading.text.headings import chapter_starts


@dataclass(frozen=True)
class Novel:
    text: str
    cast: list[Character]
    quotes: pl.DataFrame  # the quote table's columns, and each quote's `spans`
    chapter_starts: list[int]


def is_character(name: str) -> bool:
    """PDNC marks groups, narration and unknown speakers with pseudo-names."""
    return not name.startswith("_") and name != "Unknowable"


def novel_folders(root: Path) -> list[Path]:
    """The novels in `root`, which is the corpus, its `data` folder, or one novel."""
    found = (
        file.parent
        for pattern in ("", "*/", "data/*/")
        for file in root.glob(pattern + "quotation_info.csv")
    )
    return sorted(set(found), key=str)


def index_file(folder: Path) -> tuple[Path]:
    """The corpus's index, which gives the title and author."""
    return (folder.resolve().parent.parent / "PDNC-Novel-Index.csv",)


def read_pdnc(folder: Path, columns: Columns) -> list[pl.DataFrame]:
    novel = read_novel(folder)
    quotes = novel.quotes.with_columns(excerpt_columns(novel.text, novel.quotes["spans"].to_list()))
    return [quotes if quotes["chapters"][0] > 1 else equal_runs(quotes)]


def read_novel(folder: Path) -> Novel:
    text = read_text(folder / "novel_text.txt")
    cast, roles = _read_cast(folder / "character_info.csv")
    main_name = {alias: person.name for person in cast for alias in person.aliases}
    main_name |= {person.name: person.name for person in cast}
    starts = chapter_starts(text)

    path = folder / "quotation_info.csv"
    columns = ("subQuotationList", "quoteByteSpans", "speaker", "quoteType")
    rows = []
    labels: dict[str, Counter[str]] = {person.name: Counter() for person in cast}
    for place, (parts, spans, label, kind) in _rows(path, columns):
        if label not in main_name:
            raise VoicesError(f"{place}: speaker '{label}' is not in character_info.csv")
        speaker = main_name[label]
        labels[speaker][label] += 1
        try:
            pieces = sorted(zip(_literal(spans, place), _literal(parts, place), strict=True))
            start, end = int(pieces[0][0][0]), int(pieces[-1][0][1])
        except (ValueError, TypeError, IndexError):
            raise VoicesError(f"{place}: sub-quotations and their spans do not pair up") from None
        rows.append(
            {
                "chapter": bisect_right(starts, start),
                "speaker": speaker,
                "text": clean_text(" ".join(str(part) for _, part in pieces)),
                # The published figures drop "Unknowable" but keep the other pseudo-speakers.
                "role": "minor" if speaker == "Unknowable" else roles[speaker],
                "character": is_character(speaker),
                "quote_type": kind.lower() if kind.lower() in QUOTE_TYPES else None,
                "start": start,
                "end": end,
                "spans": [span for span, _ in pieces],
            }
        )
    if not rows:
        raise VoicesError(f"{path}: no quotes")
    names = {speaker: used.most_common(1)[0][0] for speaker, used in labels.items() if used}
    work = folder.resolve().name
    title, author = _index(*index_file(folder)).get(work, (work, None))
    genders = {person.name: person.gender or None for person in cast}
    quotes = pl.DataFrame(rows, infer_schema_length=None).with_columns(
        work=pl.lit(work),
        name=pl.col("speaker").replace_strict(names),
        aliases=pl.col("speaker").replace_strict({p.name: ";".join(p.aliases) for p in cast}),
        gender=pl.col("speaker").replace_strict(genders, return_dtype=pl.String),
        chapters=len(starts),
        title=pl.lit(title),
        author=pl.lit(author),
    )
    return Novel(text, cast, quotes.sort("start", maintain_order=True), starts)


def read_tags(folder: Path) -> dict[int, tuple[str, list[str]]]:
    """By each quote's start: the words that give its speaker, and the names of those addressed."""
    columns = ("quoteByteSpans", "referringExpression", "addressees")
    return {
        min(_literal(spans, place))[0]: (tag, list(map(str, _literal(addressees or "[]", place))))
        for place, (spans, tag, addressees) in _rows(folder / "quotation_info.csv", columns)
    }


def _read_cast(path: Path) -> tuple[list[Character], dict[str, str | None]]:
    cast, roles = [], {}
    columns = ("Main Name", "Aliases", "Gender", "Category")
    for place, (name, aliases, gender, role) in _rows(path, columns):
        known = tuple(sorted(str(alias).strip() for alias in _literal(aliases, place)))
        cast.append(Character(name, known, gender if gender in ("F", "M") else ""))
        roles[name] = role.lower() or None
    return cast, roles


def _index(path: Path) -> dict[str, tuple[str, str]]:
    if not path.exists():
        return {}
    rows = _rows(path, ("Folder Name", "Novel Title", "Author Code"))
    return {folder: (title, author) for _, (folder, title, author) in rows}


def _rows(path: Path, columns: tuple[str, ...]) -> list[tuple[str, tuple[str, ...]]]:
    grid = read_grid_with(path, columns)
    rows = zip(*(grid.column(column_key(name)) for name in columns), strict=True)
    return [(grid.place(n), row) for (n, _), row in zip(grid.rows, rows, strict=True) if any(row)]


def _literal(cell: str, place: str) -> list[Any]:
    try:
        return list(ast.literal_eval(cell))
    except (ValueError, SyntaxError, TypeError):
        raise VoicesError(f"{place}: {cell[:40]!r} is not a list") from None
