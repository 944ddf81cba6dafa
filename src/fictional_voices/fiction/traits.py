"""What a cast says of its people: their gender, and any column of the user's own."""

import json
from collections.abc import Mapping

import polars as pl

from fictional_voices.fiction.character import name_key

GENDER = "gender"
Traits = dict[str, str]
_GENDERS = {"f": "F", "female": "F", "woman": "F", "m": "M", "male": "M", "man": "M"}


def plain_gender(given: str) -> str:
    """F or M for the usual ways to write them, and anything else as it is."""
    return (
        "" if given.casefold() in ("u", "unknown", "?") else _GENDERS.get(given.casefold(), given)
    )


def with_traits(quotes: pl.DataFrame, by_name: Mapping[str, Traits]) -> pl.DataFrame:
    """`by_name` goes by `name_key`. What it says comes before what the table has."""
    absent = [name for name in (GENDER, "traits") if name not in quotes.columns]
    quotes = quotes.with_columns(pl.lit(None, pl.String).alias(name) for name in absent)
    genders, others = {}, {}
    for speaker, traits in traits_of(quotes, "speaker").items():
        traits |= {key: cell for key, cell in by_name.get(name_key(speaker), {}).items() if cell}
        genders[speaker] = traits.pop(GENDER, None)
        others[speaker] = json.dumps(traits, ensure_ascii=False) if traits else None
    return quotes.with_columns(
        gender=pl.col("speaker").replace_strict(genders, return_dtype=pl.String),
        traits=pl.col("speaker").replace_strict(others, return_dtype=pl.String),
    )


def traits_of(quotes: pl.DataFrame, by: str) -> dict[str, Traits]:
    known = quotes.group_by(by).agg(pl.col(GENDER, "traits").drop_nulls().first())
    return {
        name: ({GENDER: gender} if gender else {}) | json.loads(traits or "{}")
        for name, gender, traits in known.rows()
    }
