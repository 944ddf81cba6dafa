"""Folds for an encoder that learns: it is scored only on works by authors that it never saw."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import polars as pl

from fictional_voices.errors import VoicesError
from fictional_voices.fiction.quote_table import about_works
from fictional_voices.reading.tables.grid import read_grid_with
from fictional_voices.storage.spreadsheet import unguard

_FOLDS = "12345"


def assign_folds(quotes: pl.DataFrame, given: Mapping[str, str]) -> pl.DataFrame:
    """work, author and fold. A work not `given` joins its author's fold, or else the smallest."""
    listed = about_works(quotes).join(quotes.group_by("work").len(), on="work").sort("work")
    given = {work.casefold(): fold for work, fold in given.items()}
    fold_of = {work: given[work.casefold()] for work in listed["work"] if work.casefold() in given}
    known, author = listed.filter(pl.col("work").is_in(list(fold_of))), pl.col("author")
    sizes = dict.fromkeys(fold_of.values(), 0)
    # While every author has had a fold of their own, a growing corpus fills the usual five.
    if len(sizes) == known["author"].n_unique() and set(sizes) < set(_FOLDS):
        sizes |= dict.fromkeys(_FOLDS, 0)
    for work, size in known["work", "len"].rows():
        sizes[fold_of[work]] += size
    authors = listed.group_by(author.str.to_lowercase()).agg("work", "len", total=pl.sum("len"))
    for own, counts in authors.sort(-pl.col("total").cast(int), author)["work", "len"].rows():
        fold = next((fold_of[w] for w in own if w in fold_of), min(sizes, key=sizes.__getitem__))
        for work, size in zip(own, counts, strict=True):
            sizes[fold] += 0 if work in fold_of else size
            fold_of.setdefault(work, fold)
    folds = pl.col("work").replace_strict(fold_of)
    return listed.select("work", "author", fold=folds).sort("fold", "author", "work")


def folds_by_work(quotes: pl.DataFrame, given: Mapping[str, str]) -> dict[str, str]:
    return dict(assign_folds(quotes, given)["work", "fold"].rows())


def read_folds(path: Path) -> dict[str, str]:
    """By work, from a table with the columns work and fold. A row with no fold is left out."""
    grid, fold_of = read_grid_with(path, ["work", "fold"]), dict[str, str]()
    for (row, _), work, fold in zip(grid.rows, *map(grid.column, ("work", "fold")), strict=True):
        if fold and fold_of.setdefault(unguard(work), fold.casefold()) != fold.casefold():
            raise VoicesError(f"{grid.place(row)}: '{work}' is already in another fold")
    return fold_of


def with_own_rows(path: Path, new: pl.DataFrame) -> pl.DataFrame:
    """The user's table, with all its rows and columns, and then the new rows."""
    grid = read_grid_with(path, ["work", "fold"])
    written = zip(grid.header, grid.names, strict=True)
    columns = {name: [*map(unguard, grid.column(key))] for key, name in written if key}
    own = pl.DataFrame(columns, dict.fromkeys(columns, pl.String))
    names = dict(zip(grid.header, grid.names, strict=True))
    return pl.concat([own, new.rename(names, strict=False)], how="diagonal")


def by_fold(
    quotes: pl.DataFrame, fold_of: Mapping[str, str]
) -> Iterator[tuple[pl.DataFrame, pl.DataFrame]]:
    """For each fold, the quotes of all the others, and its own."""
    folds = quotes["work"].replace_strict(fold_of)
    if folds.n_unique() < 2:
        raise VoicesError(
            "an encoder that learns is scored on works that it has not seen, but all are in one "
            "fold. Add works by another author, or give some another fold in folds.csv"
        )
    for fold in folds.unique(maintain_order=True):
        yield quotes.filter(folds != fold), quotes.filter(folds == fold)
