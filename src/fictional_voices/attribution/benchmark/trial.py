"""A model tried on one annotated book: with gold spans and cast, and from the bare text."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from fictional_voices.attribution.arrays import PersonIds
from fictional_voices.attribution.benchmark.annotated import Annotated
from fictional_voices.attribution.benchmark.marking import mark
from fictional_voices.attribution.benchmark.pairing import overlapping
from fictional_voices.attribution.learned.classifier import Classifier
from fictional_voices.attribution.learned.table import Table
from fictional_voices.attribution.model import Model, Survey
from fictional_voices.attribution.speakers.confidence import confidence_features
from fictional_voices.attribution.speakers.evidence import VOICE_COLUMNS
from fictional_voices.attribution.speakers.features import extract
from fictional_voices.attribution.text.marks import trimmed
from fictional_voices.fiction.book import Book, Quote, quote_text

_EDGES = "\"'“”‘’ \n\t"


@dataclass(frozen=True)
class Marks:
    """Confidence is added later, since its classifier learns from other books' marks."""

    rows: pl.DataFrame  # one for each gold quote, as `mark` gives them
    signs: Table  # of confidence, for each answer

    def with_confidence(self, classifier: Classifier) -> pl.DataFrame:
        chances = np.r_[classifier.chances(self.signs), 0]
        return self.rows.with_columns(confidence=chances[self.rows["match"].to_numpy()])


@dataclass(frozen=True)
class Trial:
    bare: Marks
    given: Marks  # with more columns: the accuracies under the other conditions
    agreed_spans: int
    spans: int  # ours and the gold ones together


def bare_text(model: Model, survey: Survey, gold: Annotated) -> Marks:
    quotes, cast = survey.proposal.quotes, survey.proposal.cast
    beliefs, signs = model.weigh(survey, quotes, cast)
    return Marks(mark_speakers(gold, quotes, beliefs.argmax(axis=1), len(cast)), signs)


def mark_speakers(
    gold: Annotated, quotes: list[Quote], speakers: PersonIds, people: int
) -> pl.DataFrame:
    predicted = _table(gold.book, quotes, speakers, people)
    return mark(predicted, _table(gold.book, gold.quotes, gold.speakers, len(gold.cast)))


def try_model(model: Model, survey: Survey, gold: Annotated) -> Trial:
    bare, truth, found = bare_text(model, survey, gold), gold.speakers, survey.proposal.quotes
    talkers = np.isin(np.arange(len(gold.cast) + 1), truth[bare.rows["talker"].to_numpy()])
    book = extract(model.tags.dialogue(survey.parse, gold.quotes), gold.cast)
    learned = model.speakers.first_pass(book)
    beliefs = model.speakers.beliefs(book, learned)
    learned[..., VOICE_COLUMNS] = 0
    without_voices = model.speakers.beliefs(book, learned)
    of_found = np.r_[model.weigh(survey, found, gold.cast)[0].argmax(axis=1), -1]
    rows = pl.DataFrame(
        {
            "match": np.arange(len(truth)),
            "right": beliefs.argmax(axis=1) == truth,
            "talker": bare.rows["talker"],
            "quote_type": pl.Series(gold.types, dtype=pl.String),
            "among_talkers": (beliefs * talkers).argmax(axis=1) == truth,
            "without_voices": (without_voices * talkers).argmax(axis=1) == truth,
            "found_quotes": of_found[overlapping(gold.quotes, found)] == truth,
        }
    )
    ours, theirs = (
        {trimmed(gold.book.text, span, _EDGES) for quote in quotes for span in quote}
        for quotes in (found, gold.quotes)
    )
    given = Marks(rows, confidence_features(book, beliefs, [None] * len(gold.cast)))
    return Trial(bare, given, len(ours & theirs), len(ours) + len(theirs))


def _table(book: Book, quotes: list[Quote], speakers: PersonIds, people: int) -> pl.DataFrame:
    return pl.DataFrame(
        {
            "speaker": speakers,
            "character": speakers < people,
            "text": [quote_text(book.text, quote) for quote in quotes],
            "start": [quote[0][0] for quote in quotes],
            "end": [quote[-1][1] for quote in quotes],
        }
    )
