"""Copy or download a corpus, and check it."""

from pathlib import Path

from fictional_voices.pipeline.paths import DATA
from fictional_voices.reading.fetch import CorpusSource, fetch
from fictional_voices.settings import read_params


def main(source: str, checksums: str) -> None:
    fetch(read_params(f"sources.{source}", CorpusSource), Path(checksums), DATA / source)
