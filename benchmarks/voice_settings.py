"""`words` and `constant` on the library's novels, each scored by what the other folds taught.

It needs training/data/library.parquet: `cd training && dvc repro -s library`, or `make train`.
"""

from itertools import product
from pathlib import Path

import polars as pl

from benchmarks.figures import MEASURES, chapterwise, in_points
from benchmarks.tables import header, row
from fictional_voices.encoders.cache import encode_cached
from fictional_voices.encoders.voice.backbone import backbone, tidy
from fictional_voices.encoders.voice.discriminant import learn
from fictional_voices.encoders.voice.work import WorkStatistics
from fictional_voices.experiments.folds import by_fold, folds_by_work
from fictional_voices.fiction.quote_table import complete, works
from fictional_voices.pipeline.params import load_params
from fictional_voices.settings import read_yaml

WORDS, CONSTANTS = (0.35, 0.45, 0.55), (0.07, 0.1, 0.13, 0.16)


def main() -> None:
    least = read_yaml(Path("training/params.yaml"), float, "voice", "least_confidence")
    library = pl.read_parquet("training/data/library.parquet")
    quotes = complete(library.filter(pl.col("confidence") >= least))
    reader = backbone(load_params().encoders["voice"])
    scores = {settings: [] for settings in product(WORDS, CONSTANTS)}
    for others, own in by_fold(quotes, folds_by_work(quotes, {})):
        weights = learn(others, reader)
        for work, part in works(own.filter(~pl.col("work").str.starts_with("amdracor"))).items():
            statistics = WorkStatistics(texts := tidy(part["text"].to_list()), True)
            style = statistics.style(encode_cached(reader, texts).vectors, weights)
            for settings, found in scores.items():
                found.append(chapterwise(part, {work: statistics.vectors(style, *settings)}))
    header("`words`", "`constant`", *MEASURES.values(), "Mean")
    for settings, found in scores.items():
        figures = in_points(pl.concat(found))
        row(*settings, *figures, f"{sum(map(float, figures)) / len(figures):.2f}")


if __name__ == "__main__":
    main()
