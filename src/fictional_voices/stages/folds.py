"""Give each work a fold. The file is the user's to edit, so it is only ever added to."""

import polars as pl

from fictional_voices.experiments.folds import assign_folds, read_folds, with_own_rows
from fictional_voices.pipeline import paths
from fictional_voices.storage.spreadsheet import write_csv


def main() -> None:
    given = read_folds(paths.FOLDS) if paths.FOLDS.exists() else {}
    folds = assign_folds(pl.read_parquet(paths.QUOTES), given)
    works, listed = set(map(str.casefold, folds["work"])), set(map(str.casefold, given))
    if absent := [work for work in given if work.casefold() not in works]:
        print(f"{paths.FOLDS} lists works that the corpus lacks: {', '.join(absent)}.")
    if split := folds.filter(pl.col("fold").n_unique().over("author") > 1)["author"].to_list():
        print(f"{paths.FOLDS} divides {split[0]}, whose style an encoder may then learn.")
    if works - listed:
        new = folds.filter([work.casefold() not in listed for work in folds["work"]])
        write_csv(paths.FOLDS, with_own_rows(paths.FOLDS, new) if paths.FOLDS.exists() else new)
