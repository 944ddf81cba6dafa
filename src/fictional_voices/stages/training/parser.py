"""Learn to find and link mentions of people, from LitBank's training books."""

from fictional_voices.attribution.benchmark.annotated import litbank_opening, litbank_works
from fictional_voices.attribution.training.recipe import train_parser
from fictional_voices.attribution.weights import write_weights
from fictional_voices.stages.training import paths


def main() -> None:
    works = litbank_works("train")
    parser = train_parser([litbank_opening(paths.LITBANK, work) for work in works])
    write_weights(paths.PARSER, parser, works)
