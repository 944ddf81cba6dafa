"""The shipped `voice` with each part removed in turn, chapterwise on PDNC."""

import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.figures import MEASURES, chapterwise, encode, in_points
from benchmarks.tables import header, row
from fictional_voices import load_encoder
from fictional_voices.encoders.voice.encoder import SHIPPED_VOICE
from fictional_voices.encoders.voice.weights import Weights
from fictional_voices.pipeline import paths
from fictional_voices.reading.corpus import with_names_masked


def main() -> None:
    quotes, learned = pl.read_parquet(paths.QUOTES), Weights.read(SHIPPED_VOICE)

    def show(name: str, corpus: pl.DataFrame = quotes, gap: int = 0, **changes: object) -> None:
        vectors = encode(load_encoder("voice", **changes), corpus)
        row(name, *in_points(chapterwise(corpus, vectors, gap)))

    header("Chapterwise", *MEASURES.values())
    show("`voice`")
    show("without the constant coordinate", constant=0)
    show("without the work's word patterns", words=0)
    show("without RoBERTa", words=1)
    untaught = replace(learned, speakers=0 * learned.speakers)
    plain = replace(untaught, whiten=np.eye(len(learned.usual), dtype=np.float32))
    with tempfile.TemporaryDirectory() as folder:
        for name, weights in (("what labels teach", untaught), ("that or whitening", plain)):
            weights.write(path := Path(folder, name))
            show(f"without {name}", weights=str(path))
    show("without any statistics of the work", work_statistics=False)
    show("chapters beside the query's left out", gap=1)
    show("names masked", with_names_masked(quotes))


if __name__ == "__main__":
    main()
