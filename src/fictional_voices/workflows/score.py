"""`voices score`: any system's speakers against an annotated corpus."""

from pathlib import Path

import polars as pl

from fictional_voices.attribution.benchmark.marking import mark, marks_summary
from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import Book
from fictional_voices.fiction.quote_table import works
from fictional_voices.reading.columns import Columns
from fictional_voices.reading.corpus import read_quotes
from fictional_voices.workflows.read import predict_afresh

ALL = "all"


def score(predicted: Path, gold: Path, columns: Columns) -> tuple[pl.DataFrame, list[str]]:
    """A row for each work, and one for all; and the gold works that have no prediction."""
    truth = works(read_quotes([gold], predict=_refuse))
    if guessed := [work for work, quotes in truth.items() if quotes["predicted"].any()]:
        raise VoicesError(f"{gold}: the speakers of {guessed[0]} are predictions: give GOLD second")
    found = works(read_quotes([predicted], columns, predict=predict_afresh))
    by_key = {_key(work): work for work in truth}
    if len(found) == len(truth) == 1:
        by_key = {_key(*found): next(iter(truth))}
    if unknown := [work for work in found if _key(work) not in by_key]:
        raise VoicesError(
            f"{gold} has no work called {unknown[0]}. Name each as it does "
            f"({', '.join(list(truth)[:3])}), or give one work on each side."
        )
    marks = {by_key[_key(w)]: mark(quotes, truth[by_key[_key(w)]]) for w, quotes in found.items()}
    if not any(rows["match"].max() != -1 for rows in marks.values()):
        raise VoicesError(f"no quote of {gold} is in {predicted}: are they of the same book?")
    named = [*marks.items(), *[(ALL, pl.concat(marks.values()))] * (len(marks) > 1)]
    table = pl.DataFrame({"work": work, **marks_summary(rows)} for work, rows in named)
    return table, [work for work in truth if work not in marks]


def _key(work: str) -> str:
    return "".join(filter(str.isalnum, work.casefold()))


def _refuse(path: Path, book: Book) -> pl.DataFrame:
    raise VoicesError(f"{path} names no speakers, so it cannot be the gold")
