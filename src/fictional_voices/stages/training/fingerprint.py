"""Give each stage a digest of the code that it imports."""

from fictional_voices.pipeline.stage_code import fingerprint, fingerprint_file
from fictional_voices.storage.files import write_bytes


def main(*stages: str) -> None:
    for stage in stages:
        write_bytes(fingerprint_file(stage), fingerprint(f"training.{stage}"))
