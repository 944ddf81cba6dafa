"""Load an encoder's model, and record exactly which one it is."""

from fictional_voices.core import paths
from fictional_voices.core.errors import run_stage
from fictional_voices.core.files import write_json
from fictional_voices.core.params import load_params
from fictional_voices.encoders.registry import build_encoder


def main(name: str) -> None:
    encoder = build_encoder(load_params().encoders[name])
    encoder.load()
    write_json(paths.ENCODERS / name / "model.json", encoder.provenance)


if __name__ == "__main__":
    run_stage(main)
