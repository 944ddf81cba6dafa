"""Copy or download a corpus, and check it."""

from fictional_voices.core import paths
from fictional_voices.core.errors import run_stage
from fictional_voices.core.params import load_params
from fictional_voices.corpus.fetch import fetch


def main(source: str) -> None:
    fetch(load_params().sources[source], paths.DATA / f"{source}.sha256", paths.DATA / source)


if __name__ == "__main__":
    run_stage(main)
