"""From a plain book to its speakers, keeping the user's corrections: `voices attribute`."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from fictional_voices.attribution.folder import Folder, Row, carry_over
from fictional_voices.attribution.speakers import COLUMNS, attribute_quotes, read_book
from fictional_voices.attribution.text.casting import propose_cast
from fictional_voices.attribution.text.quotes import Quote, quote_text
from fictional_voices.core.errors import VoicesError
from fictional_voices.core.files import exclusive
from fictional_voices.core.paths import results_for
from fictional_voices.corpus.books.book import Book
from fictional_voices.corpus.cast import Character
from fictional_voices.corpus.speakers import alias_map, is_group, name_key
from fictional_voices.corpus.turns import number_chapters
from fictional_voices.report.book import write_book


@dataclass(frozen=True)
class Attributed:
    book: Book
    quotes: pl.DataFrame
    notes: list[str]


def attribute(
    path: Path, out: Path | None, cast_file: Path | None = None, reuse: bool = False
) -> Attributed:
    """With no `out`, nothing is read but the book, and nothing is written.

    With `reuse`, a folder that already holds this book's corrections is used in its place.
    """
    book, quotes = read_book(path)
    if out is None:
        cast = propose_cast(book.text, quotes)
        return Attributed(book, attribute_quotes(path.stem, book, quotes, cast, {}), [])
    out = _folder_for(path, book, out) if reuse else out
    if path.resolve() == (out / "book.txt").resolve():
        raise VoicesError(f"the results would be written over {path}: give another --out")
    with exclusive(out):
        return _in_folder(path, book, quotes, out, cast_file)


def _folder_for(path: Path, book: Book, otherwise: Path) -> Path:
    """Where this book's corrections are, if `voices attribute` has been run on it."""
    usual = results_for(path)
    if (otherwise / "quotes.csv").exists():
        return otherwise
    folders = (folder for folder in (usual, path.parent / usual) if folder.is_dir())
    return next((f for f in folders if Folder(f).holds(book.text)), otherwise)


def _in_folder(
    path: Path, book: Book, quotes: list[Quote], out: Path, cast_file: Path | None
) -> Attributed:
    folder, notes = Folder(out), []
    folder.check_own(path.stem, book.text)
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

    table = attribute_quotes(path.stem, book, quotes, cast + newcomers, known)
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
    folder.write(path.stem, book.text, table, None if unchanged else cast)
    write_book(book.title, book.text, book.chapter_starts, quotes, table, out / "book.html")
    return Attributed(book, table, notes)


def _listed(rows: list[Row], found: list[Quote], length: int) -> list[Quote]:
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
    rows: dict[int, Row], cast: list[Character]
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


def as_quote_table(attributed: Attributed) -> pl.DataFrame:
    chapters = attributed.quotes["chapter"]
    quotes = attributed.quotes.select(COLUMNS).with_columns(
        predicted=True, title=pl.lit(attributed.book.title)
    )
    if not chapters.dtype.is_integer() or chapters.n_unique() < 2:  # the user's own, or none
        return number_chapters(quotes.with_columns(chapter_label=chapters.cast(pl.String)))
    return quotes.with_columns(
        chapters=pl.col("chapter").max().clip(len(attributed.book.chapter_starts))
    )
