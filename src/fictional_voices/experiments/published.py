"""The figures published by Michel, Epure, Hennequin and Cerisara (2024), in points.

The AUCs are from the result files that they released (deezer/quote_AV at e63020a).
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import polars as pl

MODELS = {
    "semantics": "sentence-transformers/all-mpnet-base-v2",
    "stel": "AnnaWegmann/Style-Embedding",
    "emotions": "SamLowe/roberta-base-go_emotions",
    "luar": "rrivera1849/LUAR-MUD",
}
PDNC_SIZE = (28, 37_131)  # novels and quotes

# Table 1, as mean and standard deviation over novels
SET_SIZES = {
    "chapterwise": {
        "queries": (1606, None),
        "queries_per_work": (57.36, 29.34),
        "share_with_query": (0.93, 0.10),
        "quotes_per_query": (21.42, 11.52),
        "character_targets": (10.99, 4.60),
        "quote_targets": (1142.66, 599.69),
    },
    "explicit": {
        "queries": (562, None),
        "queries_per_work": (21.62, 17.90),
        "share_with_query": (0.53, 0.28),
        "quotes_per_query": (10.51, 3.52),
        "character_targets": (11.15, 4.71),
        "quote_targets": (1176.34, 597.41),
    },
}


@cache
def published() -> pl.DataFrame:
    """As fractions: experiment, n, paper_encoder, role (or "all"), cc, cq and their `_std`."""
    table = pl.read_csv(Path(__file__).with_name("published.csv").read_bytes())
    return table.with_columns(pl.col("^c[cq].*$") / 100, pl.col("n").cast(pl.Int32))


def paper_name(provenance: Mapping[str, object]) -> str | None:
    """Which of the paper's encoders this is: known by its weights, never by its name here."""
    return next((name for name, model in MODELS.items() if provenance.get("model") == model), None)
