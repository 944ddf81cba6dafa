"""`voice` with each part removed in turn, chapterwise, on held-out folds."""

import tempfile
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.figures import MEASURES, chapterwise, encode, in_points
from benchmarks.tables import header, row
from fictional_voices.encoders.voice.encoder import Voice
from fictional_voices.encoders.voice.training.folds import read_folds, train
from fictional_voices.encoders.voice.weights import Weights
from fictional_voices.pipeline import paths
from fictional_voices.pipeline.params import load_params
from fictional_voices.reading.corpus import with_names_masked


def main() -> None:
    quotes, settings = pl.read_parquet(paths.QUOTES), load_params().encoders["voice"]
    assert isinstance(settings, Voice)
    learned, fold_of = Weights.read(Path(str(settings.weights))), read_folds()

    def scores(
        corpus: pl.DataFrame = quotes, weights: Weights = learned, gap: int = 0, **changes: object
    ) -> pl.DataFrame:
        with tempfile.TemporaryDirectory() as folder:
            weights.write(path := Path(folder) / "weights")
            encoder = settings.model_copy(update={"weights": str(path), **changes}).build()
            return chapterwise(corpus, encode(encoder, corpus), gap)

    def without(*parts: str) -> Weights:
        width = len(learned.get("usual", "0"))
        neutral = {"stretch": np.zeros((width, 1)), "whiten": np.eye(width)}
        changed = {
            f"{p}.{f}": neutral[p].astype(np.float16) for p in parts for f in set(fold_of.values())
        }
        return Weights(learned.tensors | changed)

    header("Chapterwise", *MEASURES.values())
    whole = scores()
    row("`voice`", *in_points(whole))
    row("without the constant coordinate", *in_points(scores(constant=0)))
    row("without the work's word patterns", *in_points(scores(words=0)))
    row("without RoBERTa", *in_points(scores(words=1)))
    row("without what labels teach", *in_points(scores(weights=without("stretch"))))
    row("without that or whitening", *in_points(scores(weights=without("stretch", "whiten"))))
    row("without any statistics of the work", *in_points(scores(work_statistics=False)))
    masked = with_names_masked(quotes)
    row(
        "names masked, in training too",
        *in_points(scores(masked, train(masked, settings, fold_of))),
    )
    row("chapters beside the query's left out", *in_points(scores(gap=1)))
    unseen = pl.col("work").is_in([work for work, fold in fold_of.items() if fold in ("0", "1")])
    row("`voice`, folds 0 and 1 alone", *in_points(whole.filter(unseen)))
    row("`voice`, folds 2 to 4 alone", *in_points(whole.filter(~unseen)))


if __name__ == "__main__":
    main()
