"""A model trained on the demo story. For the backbone it has a state for each spelling."""

import zlib
from dataclasses import replace

import numpy as np
import pytest

from fictional_voices.attribution.benchmark.annotated import Annotated
from fictional_voices.attribution.mentions.mention import PRONOUNS
from fictional_voices.attribution.model import Parser
from fictional_voices.attribution.text.states import WIDTH, Whitening
from fictional_voices.attribution.text.words import split_words
from fictional_voices.attribution.training import recipe
from fictional_voices.attribution.training.mentions import mark, train_coreference, train_tagger
from fictional_voices.attribution.training.settings import Training
from fictional_voices.fiction.book import Book
from fictional_voices.fiction.character import Character
from fictional_voices.pipeline.defaults import DEMO_STORY
from fictional_voices.reading.formats.litbank import Mention, Opening
from fictional_voices.reading.text.headings import chapter_starts
from tests.stand_in import StandIn, tagged

TEXT = DEMO_STORY.with_suffix(".txt").read_text()
BOOK = Book("ferry", TEXT, chapter_starts(TEXT))
GENDERS = {"Captain Hale": "M", "Mr. Finch": "M", "Mrs. Pell": "F", "Tansy": "F"}
CAST = [Character(name, (), gender) for name, gender in GENDERS.items()]
BRIEFLY = Training(networks=1, epochs=3, seed=0, chapters=0, scenes=0)


def spelling_states(words):
    draws = {w: np.random.default_rng(zlib.crc32(w.encode())) for w in set(words.forms)}
    states = {word: draw.integers(-40, 40, WIDTH, np.int8) for word, draw in draws.items()}
    return np.array([states[word] for word in words.forms])


def lesson(gold, parser):
    words = split_words(gold.book.text)
    return recipe.Lesson(gold, *parser.parse(gold.book, words, spelling_states(words)))


@pytest.fixture(scope="session")
def novel(story):
    quotes, names = StandIn().propose(BOOK).quotes, list(GENDERS)
    paragraphs = (TEXT[quote[0][0] :].partition("\n\n")[0] for quote in quotes)
    return Annotated(
        BOOK,
        CAST,
        quotes,
        np.array([names.index(speaker) for speaker in story["speaker"]]),
        story["quote_type"].to_list(),
        [" ".join(tagged(paragraph)[:1]) for paragraph in paragraphs],
        [[]] * len(quotes),
    )


@pytest.fixture(scope="session")
def parser():
    words, mentions, last = split_words(TEXT), [], "nobody"
    for form, start, end in zip(words.forms, words.starts, words.ends, strict=True):
        if owner := next((name for name in GENDERS if name.split()[-1] == form), None):
            last, is_titled = owner, TEXT[:end].endswith(owner)
            mentions.append(Mention((end - len(owner) if is_titled else start, end), "PROP", owner))
        elif form.lower() in PRONOUNS:
            mentions.append(Mention((start, end), "PRON", last))
    books = mark([(Opening(TEXT, (0, len(TEXT)), [], mentions), words, spelling_states(words))] * 8)
    tagger = train_tagger(books)
    whitening = Whitening(np.zeros(1, np.float32), np.zeros((1, WIDTH), np.float32))
    return Parser(whitening, tagger, train_coreference(books, tagger))


@pytest.fixture(scope="session")
def ferry(novel, parser):
    return lesson(novel, parser)


@pytest.fixture(scope="session")
def model(ferry, parser):
    model = recipe.train_model([ferry] * 6, parser, BRIEFLY.model_copy(update={"epochs": 12}))
    # One small cast gives the classifier of names too few steps to learn from.
    dialogue = model.tags.dialogue(ferry.parse, ferry.gold.quotes)
    return replace(model, merging=recipe.train_merging([ferry] * 200, [dialogue] * 200))


def retitled(ferry, title):
    return replace(ferry, gold=replace(ferry.gold, book=replace(BOOK, title=title)))
