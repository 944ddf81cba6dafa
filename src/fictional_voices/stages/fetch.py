"""Copy or download a corpus, and check it."""

from fictional_voices.pipeline import paths
from fictional_voices.reading.fetch import CorpusSource, fetch
from fictional_voices.settings import read_params


def main(source: str) -> None:
    settings = read_params(f"sources.{source}", CorpusSource)
    fetch(settings, paths.DATA / f"{source}.sha256", paths.DATA / source)
