"""Gather the speech that `voice` learns from: plays' own speakers, and the model's for novels."""

from functools import cache
from pathlib import Path

import polars as pl

from fictional_voices.attribution.model import Model
from fictional_voices.attribution.training.silver import Excerpts, silver_quotes
from fictional_voices.attribution.training.workers import in_parallel
from fictional_voices.attribution.weights import read_weights
from fictional_voices.fiction.book import Book
from fictional_voices.pipeline.paths import DATA
from fictional_voices.reading.columns import Columns
from fictional_voices.reading.labels import settle_speakers
from fictional_voices.reading.registry import read_source
from fictional_voices.settings import read_params
from fictional_voices.stages.training import paths
from fictional_voices.storage.files import write_parquet


def main() -> None:
    listed, settings = pl.read_csv(paths.LIBRARY), read_params("library", Excerpts)
    jobs = ((Path(corpus, file), settings) for corpus, file in listed["corpus", "file"].rows())
    found = zip(in_parallel(_speech, jobs), listed["author"], strict=True)
    tables = (q.with_columns(author=pl.lit(author)) for q, author in found if q is not None)
    write_parquet(paths.LIBRARY_QUOTES, pl.concat(tables, how="vertical_relaxed"))


def _speech(file: Path, settings: Excerpts) -> pl.DataFrame | None:
    read = read_source(DATA / file, Columns())
    if not isinstance(read, Book):
        quotes = settle_speakers(read[0], {}).with_columns(confidence=1.0)
    elif excerpt := settings.of(read):
        quotes = silver_quotes(excerpt, _model())
    else:
        return None
    kept = "chapter", "speaker", "text", "character", "confidence"
    return quotes.select(pl.lit(file.as_posix()).alias("work"), *kept)


@cache
def _model() -> Model:
    model: Model = read_weights(paths.SHIPPED / "attribution.safetensors")
    return model
