"""Speakers for a novel that nobody has annotated: the model's own answers, to teach others from."""

from itertools import accumulate, pairwise

import numpy as np
import polars as pl
from pydantic import NonNegativeFloat, PositiveInt

from fictional_voices.attribution.attributor import Attribution
from fictional_voices.attribution.model import Model
from fictional_voices.attribution.text.marks import quoted_spans
from fictional_voices.attribution.text.words import split_words
from fictional_voices.attribution.training.kept_states import kept_states
from fictional_voices.fiction.book import Book, paragraphs
from fictional_voices.fiction.character import UNKNOWN
from fictional_voices.settings import Section

_LONGEST_PASSAGE = 20_000  # letters


class Excerpts(Section):
    """How much of a novel is read: `library` in training/params.yaml."""

    words: PositiveInt
    least_speech: NonNegativeFloat  # quotations in 1,000 words of the excerpt

    def of(self, book: Book) -> Book | None:
        excerpt = talkative_passages(book, self.words)
        speech = 1000 * len(quoted_spans(excerpt.text)) / len(excerpt.text.split())
        return excerpt if speech >= self.least_speech else None


def talkative_passages(book: Book, words: int) -> Book:
    """The passages with most speech for their length, in order, as a book of about `words`.

    Reading costs by the word, and only speech teaches. A passage is a chapter or part of one.
    """
    breaks, cuts = np.array([start for start, _ in paragraphs(book.text)]), {len(book.text)}
    for start, end in pairwise([0, *book.chapter_starts, len(book.text)]):
        even = np.linspace(start, end, (end - start) // _LONGEST_PASSAGE + 1, endpoint=False)
        cuts |= set(breaks[breaks.searchsorted(even).clip(max=len(breaks) - 1)].tolist())
    texts = [book.text[start:end].rstrip() + "\n\n" for start, end in pairwise(sorted(cuts))]
    opened = np.searchsorted([start for start, _ in quoted_spans(book.text)], sorted(cuts))
    sizes = np.array([len(text.split()) for text in texts])
    best = np.argsort(-np.diff(opened) / (sizes + 200), kind="stable")
    kept = [texts[i] for i in sorted(best[: sizes[best].cumsum().searchsorted(words) + 1])]
    return Book(book.title, "".join(kept), list(accumulate(map(len, kept[:-1]), initial=0)))


def silver_quotes(book: Book, model: Model) -> pl.DataFrame:
    words = split_words(book.text)
    states = kept_states(model.parser.whitening, words)
    survey = model.survey(*model.parser.parse(book, words, states))
    quotes, cast = survey.proposal.quotes, survey.proposal.cast
    guess = model.guess(survey, quotes, cast, np.full(len(quotes), -1))
    names = [*(person.name for person in cast), UNKNOWN]
    table = Attribution(quotes, names, {}, guess).table(book.title, book)
    is_character = pl.col("speaker") != UNKNOWN
    return table.select(
        "chapter", "speaker", "text", character=is_character, confidence=pl.Series(guess.confidence)
    )
