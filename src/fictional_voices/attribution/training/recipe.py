"""The parts of a model in the order that they are trained, each on the output of those before."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import polars as pl

from fictional_voices.attribution.benchmark.annotated import Annotated, training_works
from fictional_voices.attribution.benchmark.trial import Marks
from fictional_voices.attribution.cast.propose import find_candidates
from fictional_voices.attribution.learned.classifier import Classifier
from fictional_voices.attribution.learned.table import Table
from fictional_voices.attribution.model import Model, Parser
from fictional_voices.attribution.speakers.ensemble import Ensemble
from fictional_voices.attribution.text.states import Whitening
from fictional_voices.attribution.text.words import split_words
from fictional_voices.attribution.training.cast import train_merging
from fictional_voices.attribution.training.fitting import fit_yes_or_no
from fictional_voices.attribution.training.kept_states import kept_states
from fictional_voices.attribution.training.lesson import Lesson
from fictional_voices.attribution.training.mentions import mark, train_coreference, train_tagger
from fictional_voices.attribution.training.quotes import train_quote_finder, train_tag_finder
from fictional_voices.attribution.training.scenes import short_texts
from fictional_voices.attribution.training.settings import Training
from fictional_voices.attribution.training.speakers import (
    train_network,
    with_candidates,
    with_gold_cast,
)
from fictional_voices.attribution.weights import write_weights
from fictional_voices.reading.formats.litbank import Opening


def train_parser(openings: Sequence[Opening]) -> Parser:
    texts = [(alone := opening.alone(), split_words(alone.text)) for opening in openings]
    whitening = Whitening.fit([words for _, words in texts[::3]])
    books = mark([(opening, words, kept_states(whitening, words)) for opening, words in texts])
    tagger = train_tagger(books)
    return Parser(whitening, tagger, train_coreference(books, tagger))


def as_lesson(gold: Annotated, parser: Parser) -> Lesson:
    words = split_words(gold.book.text)
    return Lesson(gold, *parser.parse(gold.book, words, kept_states(parser.whitening, words)))


def lessons_of(novel: Annotated, parser: Parser, settings: Training) -> list[Lesson]:
    """The whole novel first."""
    texts = novel, *short_texts(novel, settings.chapters, settings.scenes)
    return [as_lesson(text, parser) for text in texts]


def train_fold(
    fold: str, by_work: Mapping[str, list[Lesson]], parser: Parser, settings: Training, path: Path
) -> None:
    lessons = [lesson for work in training_works(fold) for lesson in by_work[work]]
    works = sorted({lesson.gold.book.title for lesson in lessons})
    write_weights(path, train_model(lessons, parser, settings), works)


def train_model(lessons: Sequence[Lesson], parser: Parser, settings: Training) -> Model:
    tags = train_tag_finder(lessons)
    dialogues = [tags.dialogue(lesson.parse, lesson.gold.quotes) for lesson in lessons]
    merging = train_merging(lessons, dialogues)
    examples = [
        [with_gold_cast(lesson, d), with_candidates(lesson, d, find_candidates(d, merging))]
        for lesson, d in zip(lessons, dialogues, strict=True)
    ]
    seeds = range(settings.seed, settings.seed + settings.networks)
    networks = [train_network(examples, settings.epochs, seed) for seed in seeds]
    return Model(parser, tags, train_quote_finder(lessons, tags), merging, Ensemble(networks))


def train_confidence(marks: Iterable[Marks]) -> Classifier:
    """From answers on books that the model which gave them had not seen."""
    found = [(m.signs, m.rows.filter(pl.col("match") >= 0)) for m in marks]
    table = Table.join([signs.rows(rows["match"].to_numpy()) for signs, rows in found])
    return fit_yes_or_no(table, pl.concat(rows["right"] for _, rows in found), hidden=0, epochs=6)
