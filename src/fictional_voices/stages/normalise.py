"""Read the corpus into one quote table."""

from pathlib import Path

import polars as pl

from fictional_voices.fiction.book import Book
from fictional_voices.pipeline import paths
from fictional_voices.reading.corpus import Corpus, read_study_corpus
from fictional_voices.settings import read_params
from fictional_voices.storage.files import write_parquet


def main() -> None:
    write_parquet(paths.QUOTES, read_study_corpus(read_params("corpus", Corpus), _predict))


def _predict(path: Path, book: Book) -> pl.DataFrame:
    """A plain book, with any corrections that are beside it. Nothing is written in the corpus."""
    from fictional_voices.workflows.predict import as_quote_table, attribute_only  # torch

    return as_quote_table(attribute_only(path, book, corrected=True))
