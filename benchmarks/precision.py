"""What each precision does to the vectors and to the figures, over the whole corpus."""

import sys

import numpy as np
import polars as pl

from benchmarks.tables import header, row
from fictional_voices.encoders.transformer.pretrained import Pretrained
from fictional_voices.experiments.scoring.queries import AUCS
from fictional_voices.experiments.summaries import overall
from fictional_voices.pipeline import paths
from fictional_voices.pipeline.params import load_params
from fictional_voices.vectors import Vectors
from fictional_voices.workflows.evaluate import score_work
from fictional_voices.workflows.spaces import spaces


def measure(name: str, precision: str) -> tuple[Vectors, pl.DataFrame]:
    """Every quote's vector, and the figures of each experiment and query size."""
    params = load_params()
    settings = params.encoders[name]
    assert isinstance(settings, Pretrained)
    encoder = settings.model_copy(update={"precision": precision}).build()
    vectors, scores = [], []
    for work, space in spaces(pl.read_parquet(paths.QUOTES), encoder):
        vectors.append(space.quotes)
        scores.append(score_work(work, space, params))
    figures = overall(pl.concat(scores), ["experiment"]).sort("experiment", "n")
    return np.concatenate(vectors), figures


def main(*names: str) -> None:
    moves = "Largest move of a metric", "Of one query size's"
    header("Encoder", "Precision", "Mean cosine", "Quotes below 0.998", "Lowest", *moves)
    for name in names or ("semantics", "voice"):
        exact, before = measure(name, "float32")
        for precision in ("int8", "bfloat16"):
            vectors, after = measure(name, precision)
            cosines = (vectors * exact).sum(axis=1)
            by_size = (after.select(AUCS) - before.select(AUCS)) * 100
            whole = by_size.group_by(before["experiment"]).mean().select(AUCS)
            row(
                f"`{name}`",
                precision,
                f"{cosines.mean():.4f}",
                f"{(cosines < 0.998).mean():.2%}",
                f"{cosines.min():.4f}",
                *(f"{abs(moved.to_numpy()).max():.2f}" for moved in (whole, by_size)),
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
