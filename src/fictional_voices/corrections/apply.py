"""Attribute a book around the corrections in its folder, and write the folder again."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from fictional_voices.attribution.attributor import COLUMNS, Attributor, attribute_quotes
from fictional_voices.attribution.cast.propose import propose_cast
from fictional_voices.corrections.folder import BookFolder, EditedRow, carry_over
from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import Book, Quote, quote_text
from fictional_voices.fiction.character import Character, alias_map, is_group, name_key
from fictional_voices.storage.folders import results_for


@dataclass(frozen=True)
class Attributed:
    book: Book
    quotes: list[Quote]
    table: pl.DataFrame  # a row for each
    notes: Sequence[str] = ()


def folder_for(path: Path, book: Book, otherwise: Path) -> Path:
    """Where this book's corrections are, if `voices attribute` has been run on it."""
    usual = results_for(path)
    if (otherwise / "quotes.csv").exists():
        return otherwise
    folders = (folder for folder in (usual, path.parent / usual) if folder.is_dir())
    return next((f for f in folders if BookFolder(f).holds(book.text)), otherwise)


def attribute_in_folder(
    attributor: Attributor,
    work: str,
    book: Book,
    quotes: list[Quote],
    folder: BookFolder,
    cast_file: Path | None,
) -> Attributed:
    notes = []
    folder.check_own(work, book.text)
    chosen, earlier = folder.choose_cast(cast_file), folder.rows()
    cast = propose_cast(book.text, quotes) if chosen is None else chosen
    in_place = bool(earlier) and folder.holds(book.text)
    if in_place:
        quotes, rows = _listed(earlier, quotes, len(book.text)), dict(enumerate(earlier))
    else:
        rows = carry_over(earlier, [quote_text(book.text, quote) for quote in quotes])
        if earlier:
            lost = sum(r.corrected for r in earlier) - sum(r.corrected for r in rows.values())
            notes.append(
                f"The book has changed, so its quotes were found again. {lost} of your corrected "
                f"speakers match none of them. Any other edits are only in {folder.back_up()}."
            )
    known, newcomers = _corrections(rows, cast)
    if known:
        notes.append(f"Corrections kept: {len(known)}.")
    if newcomers:
        notes.append(f"Not in cast.csv, so taken as new: {', '.join(p.name for p in newcomers)}.")

    table = attribute_quotes(attributor, work, book, quotes, cast + newcomers, known)
    theirs = [c for c in (earlier[0].cells if earlier else ()) if c not in COLUMNS]
    theirs += ["work", "chapter", "text"] if in_place else []
    table = table.with_columns(
        pl.Series(name, [rows[i].cells[name] if i in rows else "" for i in range(len(table))])
        .replace("", None)
        .fill_null(table[name].cast(pl.String) if name in COLUMNS else "")
        for name in theirs
    )
    if table["chapter"].cast(pl.Int64, strict=False).null_count() == 0:
        table = table.cast({"chapter": pl.Int64})
    unchanged = folder.cast.exists() and folder.choose_cast(None) == cast
    folder.write(work, book.text, table, None if unchanged else cast)
    return Attributed(book, quotes, table, notes)


def _listed(rows: list[EditedRow], found: list[Quote], length: int) -> list[Quote]:
    """The table says what the quotes are: the user may have added, cut or deleted some."""
    spans = [span for quote in found for span in quote]
    whole = {(quote[0][0], quote[-1][1]): quote for quote in found}
    quotes, reached = [], 0
    for row in rows:
        start, end = row.span
        if not reached <= start < end <= length:
            raise VoicesError(
                f"{row.place}: start and end overlap another quote, or leave the book"
            )
        parts = whole.get(row.span) or [
            (max(a, start), min(b, end)) for a, b in spans if a < end and start < b
        ]
        exact = parts and (parts[0][0], parts[-1][1]) == row.span
        quotes.append(parts if exact else [row.span])
        reached = end
    return quotes


def _corrections(
    rows: dict[int, EditedRow], cast: list[Character]
) -> tuple[dict[int, str], list[Character]]:
    names, known, newcomers = alias_map(cast), {}, []
    for index, row in rows.items():
        speaker = row.cells["speaker"]
        if row.corrected:
            if name_key(speaker) not in names and not is_group(speaker, names):
                names[name_key(speaker)] = speaker
                newcomers.append(Character(speaker))
            known[index] = names.get(name_key(speaker), speaker)
    return known, newcomers
