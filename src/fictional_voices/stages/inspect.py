"""Load an encoder's model, and record exactly which one it is."""

from fictional_voices.encoders.registry import read_encoder
from fictional_voices.pipeline import paths
from fictional_voices.storage.files import write_json


def main(name: str) -> None:
    encoder = read_encoder(name).build()
    encoder.load()
    write_json(paths.model_file(name), encoder.provenance)
