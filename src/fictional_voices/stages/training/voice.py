"""Train the `voice` that ships, on all of PDNC."""

import polars as pl

from fictional_voices.encoders.voice.encoder import Voice
from fictional_voices.encoders.voice.training.folds import read_folds, train
from fictional_voices.fiction.quote_table import complete
from fictional_voices.reading.formats.pdnc import novel_folders, read_novel
from fictional_voices.settings import read_params
from fictional_voices.stages.training import paths


def main() -> None:
    quotes = pl.concat(complete(read_novel(novel).quotes) for novel in novel_folders(paths.PDNC))
    weights = train(quotes, read_params("voice", Voice), read_folds(), ship=True)
    weights.write(paths.PACKAGE / "encoders" / "voice" / "voice.safetensors")
