"""Train the `voice` that ships, on the library."""

import polars as pl

from fictional_voices.encoders.transformer.plain import PlainModel
from fictional_voices.encoders.voice.backbone import backbone
from fictional_voices.encoders.voice.discriminant import learn
from fictional_voices.settings import read_params
from fictional_voices.stages.training import paths


def main() -> None:
    sure = pl.col("confidence") >= read_params("voice.least_confidence", float)
    quotes = pl.read_parquet(paths.LIBRARY_QUOTES).filter(sure)
    weights = learn(quotes, backbone(read_params("voice.backbone", PlainModel)))
    weights.write(paths.PACKAGE / "encoders" / "voice" / "voice.safetensors")
