"""Read the corpus into one quote table."""

from fictional_voices.core import paths
from fictional_voices.core.errors import run_stage
from fictional_voices.core.files import write_parquet
from fictional_voices.core.params import load_params
from fictional_voices.corpus.read import read_study_corpus


def main() -> None:
    write_parquet(paths.QUOTES, read_study_corpus(load_params().corpus))


if __name__ == "__main__":
    run_stage(main)
