"""What was done to a work that its user should know: the quote table's `notes`."""

import polars as pl


def add_note(quotes: pl.DataFrame, note: str) -> pl.DataFrame:
    earlier = quotes["notes"].first() if "notes" in quotes.columns else None
    return quotes.with_columns(notes=pl.lit(f"{earlier!s}\n{note}" if earlier else note))
