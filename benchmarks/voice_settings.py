"""Choose `words` and `constant` for each fold inside its training folds alone."""

from itertools import combinations, product

import polars as pl

from benchmarks.figures import MEASURES, chapterwise
from benchmarks.tables import header, row
from fictional_voices.encoders.corpus_encoding import encode_works
from fictional_voices.encoders.voice.backbone import backbone, tidy
from fictional_voices.encoders.voice.encoder import Voice
from fictional_voices.encoders.voice.training.discriminant import moments
from fictional_voices.encoders.voice.training.folds import fit, read_folds
from fictional_voices.encoders.voice.weights import Weights
from fictional_voices.encoders.voice.work import WorkStatistics
from fictional_voices.experiments.summaries import per_work
from fictional_voices.fiction.quote_table import works
from fictional_voices.pipeline import paths
from fictional_voices.pipeline.params import load_params

WORDS, CONSTANTS = (0.25, 0.45, 0.65), (0.0, 0.1, 0.2)


def main() -> None:
    settings, fold_of = load_params().encoders["voice"], read_folds()
    assert isinstance(settings, Voice)
    parts = works(pl.read_parquet(paths.QUOTES))
    texts = {work: tidy(part["text"].to_list()) for work, part in parts.items()}
    states = {work: shard.vectors for work, shard in encode_works(backbone(settings), texts)}
    sums = {work: moments(parts[work], texts[work], states[work]) for work in parts}
    statistics = {work: WorkStatistics(texts[work], settings.work_statistics) for work in parts}
    found = []
    for pair in combinations(sorted(set(fold_of.values())), 2):
        weights = Weights(
            fit((m for work, m in sums.items() if fold_of[work] not in pair), "inner")
        )
        for work in (work for work in parts if fold_of[work] in pair):
            style = statistics[work].style(states[work], weights, "inner")
            outer = pair[1 - pair.index(fold_of[work])]
            for words, constant in product(WORDS, CONSTANTS):
                vectors = statistics[work].vectors(style, words, constant)
                scores = per_work(chapterwise(parts[work], {work: vectors}))
                found.append((outer, words, constant, scores[list(MEASURES)].mean_horizontal()[0]))
    table = pl.DataFrame(found, ["fold", "words", "constant", "score"], orient="row")
    means = table.group_by("fold", "words", "constant").mean().sort("score", descending=True)
    header("Test fold", "`words`", "`constant`", "Mean of the three AUCs in its training folds")
    for fold, words, constant, score in means.unique("fold", keep="first").sort("fold").rows():
        row(fold, words, constant, f"{100 * score:.1f}")


if __name__ == "__main__":
    main()
