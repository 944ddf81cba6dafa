"""Check the parameters, record what each stage runs on, and clear away what `run` has dropped."""

from fictional_voices.pipeline.fingerprints import Fingerprints
from fictional_voices.pipeline.params import load_params
from fictional_voices.pipeline.tidy import remove_dropped_stages


def main() -> None:
    fingerprints = Fingerprints(load_params())
    fingerprints.write()
    remove_dropped_stages(keep=fingerprints.named)
