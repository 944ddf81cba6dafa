"""The Python API. `fictional_voices` exports these names."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import polars as pl

from fictional_voices.attribution.readable import read_book
from fictional_voices.encoders.base import Encoder
from fictional_voices.fiction.quote_table import complete
from fictional_voices.reading.columns import Columns
from fictional_voices.reading.corpus import read_quotes
from fictional_voices.reading.labels import settle_speakers
from fictional_voices.workflows.choose_encoder import encoder_named
from fictional_voices.workflows.evaluate import Encodes, run_experiments
from fictional_voices.workflows.read import predict_afresh

Place = str | PathLike[str]


def read_corpus(
    path: Place | Sequence[Place],
    *,
    speaker: str | None = None,
    text: str | None = None,
    chapter: str | Sequence[str] = (),
    work: str | None = None,
    aliases: Place | None = None,
) -> pl.DataFrame:
    """The quote table of files or folders: one row a quote, in reading order.

    `speaker`, `text`, `chapter` and `work` name a table's columns where they are not the
    usual ones. `aliases` is a table of `name` and `aliases` that merges speakers.
    """
    paths = [path] if isinstance(path, str | PathLike) else path
    columns = Columns.given(speaker, text, chapter, work)
    return read_quotes(
        map(Path, paths), columns, Path(aliases) if aliases else None, predict=predict_afresh
    )


def attribute(book: Place, cast: Place | None = None) -> pl.DataFrame:
    """The quote table of a plain book, with predicted speakers and their `confidence`.

    `parts` has the `start`, `end` and `text` of each stretch of a quote, without the narration.

    `cast` is a table of name, aliases and gender; without one, a cast is proposed.
    """
    from fictional_voices.workflows.predict import as_quote_table, attribute_only

    path, cast_file = Path(book), Path(cast) if cast else None
    quotes = as_quote_table(attribute_only(path, read_book(path), cast_file))
    return complete(settle_speakers(quotes, {})).with_columns(quotes.select("confidence", "parts"))


def load_encoder(name_or_model: Place) -> Encoder:
    """A built-in encoder by name, or a model by its hub name or folder."""
    return encoder_named(str(name_or_model))


def evaluate(corpus: pl.DataFrame, encoder: str | Encodes) -> pl.DataFrame:
    """One row for each experiment that the corpus supports: its queries and its AUCs.

    `corpus` needs the columns work, chapter, speaker and text. `encoder` is a name, a
    loaded encoder, or any object with `encode(texts)`.
    """
    quotes = complete(corpus)
    return run_experiments(quotes, load_encoder(encoder) if isinstance(encoder, str) else encoder)
