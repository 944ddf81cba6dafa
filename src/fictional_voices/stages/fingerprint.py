"""Check the parameters, record what each stage runs on, and clear away what `run` has dropped."""

from fictional_voices.pipeline.fingerprints import Fingerprints
from fictional_voices.pipeline.params import load_params
from fictional_voices.pipeline.tidy import remove_dropped_stages


def main() -> None:
    Fingerprints(load_params()).write()
    remove_dropped_stages()
