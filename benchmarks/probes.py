"""Style or topic? Chapterwise scores with names masked, and with nearby chapters left out."""

import polars as pl

from benchmarks.figures import chapterwise, encode, in_points
from benchmarks.tables import header, row
from fictional_voices.pipeline import paths
from fictional_voices.pipeline.params import load_params
from fictional_voices.reading.corpus import with_names_masked


def main() -> None:
    quotes = pl.read_parquet(paths.QUOTES)
    masked = with_names_masked(quotes)
    header("CC / matched CC / CQ", "Default", "`mask_names: true`", "`chapter_gap: 1`")
    for name in ("semantics", "ngram", "delta"):
        encoder = load_params().encoders[name].build()
        plain = encode(encoder, quotes)
        runs = ((quotes, plain, 0), (masked, encode(encoder, masked), 0), (quotes, plain, 1))
        row(f"`{name}`", *(" / ".join(in_points(chapterwise(*run))) for run in runs))


if __name__ == "__main__":
    main()
