"""Read the corpus into one quote table."""

from fictional_voices.pipeline import paths
from fictional_voices.reading.corpus import Corpus, read_study_corpus
from fictional_voices.settings import read_params
from fictional_voices.storage.files import write_parquet
from fictional_voices.workflows.read import predict_as_corrected


def main() -> None:
    write_parquet(
        paths.QUOTES, read_study_corpus(read_params("corpus", Corpus), predict_as_corrected)
    )
