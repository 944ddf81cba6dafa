"""The quote table: one row a quote, in reading order, whatever it was read from."""

from typing import Literal

import polars as pl
from pydantic import PositiveInt

from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import Quote, quote_text
from fictional_voices.fiction.chapters import number_chapters
from fictional_voices.settings import Section

SCHEMA = pl.Schema(
    {
        "work": pl.String,
        "chapter": pl.Int32,  # from 1; 0 is whatever precedes the first heading
        "speaker": pl.String,  # the same for every quote of one speaker
        "text": pl.String,
        "name": pl.String,  # what a reader calls the speaker
        "aliases": pl.String,  # the speaker's other names, separated by ;
        "role": pl.String,  # major, intermediate or minor
        "character": pl.Boolean,  # false for groups and unknown speakers
        "quote_type": pl.String,  # explicit, anaphoric or implicit, where annotated
        "start": pl.Int64,
        "end": pl.Int64,
        "chapter_label": pl.String,
        "chapters": pl.Int32,  # in the work, with or without speech
        "title": pl.String,
        "author": pl.String,
        "notes": pl.String,  # what the reader did to the work that its user should know
        "predicted": pl.Boolean,  # the speaker is a model's guess, which nobody has confirmed
        "quote_id": pl.String,  # unique in the table: the work, and the quote's number in it
        "confidence": pl.Float64,  # that a predicted speaker is right, if the model says
        "gender": pl.String,  # the speaker's: F, M, or as the user gave it
        "traits": pl.String,  # the speaker's other columns in the cast, as a JSON object
        "verbatim": pl.String,  # as printed, with […] for what is not speech; null if it is `text`
        "passage": pl.String,  # the quote in its narration, if there is a book
    }
)
REQUIRED = ("work", "chapter", "speaker", "text")
QUOTE_TYPES = ("explicit", "anaphoric", "implicit")
Role = Literal["major", "intermediate", "minor"]


class Roles(Section):
    """Quotes needed for each role, in a corpus that does not state roles."""

    intermediate: PositiveInt = 10
    major: PositiveInt = 100


def complete(quotes: pl.DataFrame, roles: Roles | None = None) -> pl.DataFrame:
    """Fill in every column of the schema from a frame that has the four required ones."""
    roles = roles or Roles()
    if not isinstance(quotes, pl.DataFrame):
        raise VoicesError(f"a quote table is a polars DataFrame, not {type(quotes).__name__}")
    for column in REQUIRED:
        if column not in quotes.columns:
            raise VoicesError(f"the quote table has no column '{column}'")
        if quotes[column].has_nulls():
            row = quotes[column].is_null().arg_true()[0]
            raise VoicesError(f"the quote table has no {column} in row {row}")
    if quotes.is_empty():
        raise VoicesError("the quote table is empty")
    quotes = with_ids(quotes)
    if not quotes.schema["chapter"].is_integer():
        labelled = quotes.with_columns(chapter_label=pl.col("chapter").cast(pl.String))
        quotes = pl.concat(map(number_chapters, works(labelled).values()))
    elif "chapters" not in quotes.columns:  # chapters 101 to 106 are six, with two halves
        if "chapter_label" not in quotes.columns:
            quotes = quotes.with_columns(chapter_label="chapter")
        quotes = quotes.with_columns(pl.col("chapter").rank("dense").over("work"))
    absent = [pl.lit(None).alias(name) for name in SCHEMA if name not in quotes.columns]
    table = quotes.with_columns(absent).select(SCHEMA.names()).cast(SCHEMA)
    character = pl.col("character").fill_null(True)
    spoken = pl.len().over("work", "speaker")
    role = (
        pl.when(character & (spoken >= roles.major))
        .then(pl.lit("major"))
        .when(character & (spoken >= roles.intermediate))
        .then(pl.lit("intermediate"))
        .otherwise(pl.lit("minor"))
    )
    return table.with_columns(
        character,
        pl.col("name").fill_null(pl.col("speaker")),
        pl.col("role").fill_null(role),
        pl.col("chapter_label").fill_null(pl.col("chapter").cast(pl.String)),
        pl.col("chapters").fill_null(pl.col("chapter").max().over("work")),
        pl.col("title").fill_null(pl.col("work")),
        pl.col("predicted").fill_null(False),
    )


def with_ids(quotes: pl.DataFrame) -> pl.DataFrame:
    """Ids that it has are kept, so results on some of a table's rows join to the whole."""
    ids = quotes.get_column("quote_id", default=None)
    if ids is not None and ids.drop_nulls().n_unique() == len(quotes):
        return quotes.cast({"quote_id": pl.String})
    number = pl.int_range(1, pl.len() + 1).over("work")
    return quotes.with_columns(quote_id=pl.format("{}:{}", "work", number))


def about_works(quotes: pl.DataFrame) -> pl.DataFrame:
    """Each work's title and author. A work by nobody known counts as an author of its own."""
    named = pl.col("author").drop_nulls().first()
    about = quotes.group_by("work", maintain_order=True).agg(pl.col("title").first(), named)
    author = pl.col("author").first().over(pl.col("author").str.to_lowercase())
    return about.with_columns(pl.coalesce(author, "work"))


def works(frame: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """Each work's rows, in order."""
    parts = frame.partition_by("work", maintain_order=True, as_dict=True)
    return {str(key[0]): part for key, part in parts.items()}


def texts_by_work(quotes: pl.DataFrame) -> dict[str, list[str]]:
    return {work: part["text"].to_list() for work, part in works(quotes["work", "text"]).items()}


def parts_column(text: str, quotes: list[Quote]) -> pl.Series:
    """Each quote's stretches of speech, without the narration between them."""
    parts = [
        [{"start": a, "end": b, "text": quote_text(text, [(a, b)])} for a, b in q] for q in quotes
    ]
    kind = pl.Struct({"start": pl.Int64, "end": pl.Int64, "text": pl.String})
    return pl.Series("parts", parts, pl.List(kind))
