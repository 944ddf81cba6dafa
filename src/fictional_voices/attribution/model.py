"""The whole model, part by part: from a book's text to its quotes, its cast and its speakers."""

from dataclasses import dataclass

import numpy as np

from fictional_voices.attribution.arrays import PersonIds, States
from fictional_voices.attribution.attributor import Guess, Proposal
from fictional_voices.attribution.cast.propose import find_candidates, speaking
from fictional_voices.attribution.learned.classifier import Classifier
from fictional_voices.attribution.learned.table import Table
from fictional_voices.attribution.mentions.coreference import Coreference
from fictional_voices.attribution.mentions.mention import Parse
from fictional_voices.attribution.mentions.tagger import find_mentions
from fictional_voices.attribution.quotes.finder import QuoteFinder, TagFinder
from fictional_voices.attribution.quotes.speech import speech_features
from fictional_voices.attribution.speakers.confidence import confidence_features
from fictional_voices.attribution.speakers.ensemble import Ensemble, WindowBeliefs
from fictional_voices.attribution.speakers.features import extract
from fictional_voices.attribution.text.states import Whitening
from fictional_voices.attribution.text.words import Words, split_words
from fictional_voices.fiction.book import Book, Quote
from fictional_voices.fiction.character import Character
from fictional_voices.vectors import Vectors


@dataclass(frozen=True)
class Parser:
    whitening: Whitening
    tagger: Classifier
    coreference: Coreference

    def read(self, book: Book) -> tuple[Parse, Table]:
        words = split_words(book.text)
        return self.parse(book, words, self.whitening.states(words))

    def parse(self, book: Book, words: Words, states: States) -> tuple[Parse, Table]:
        """Also the features of its quoted spans, which is all else that needs the states."""
        mentions = find_mentions(words, states, self.tagger)
        parse = Parse(mentions, self.coreference.antecedents(mentions), book.chapter_starts)
        return parse, speech_features(words, states)


@dataclass(frozen=True)
class Survey:
    """All that the model makes of a book before its user has said anything."""

    parse: Parse
    proposal: Proposal
    doubts: list[float]  # for each of the cast: that they are another of it

    def doubts_about(self, cast: list[Character]) -> list[float | None]:
        return list(map(dict(zip(self.proposal.cast, self.doubts, strict=True)).get, cast))


@dataclass(frozen=True)
class Model:
    parser: Parser
    tags: TagFinder
    quotes: QuoteFinder
    merging: Classifier
    speakers: Ensemble
    confidence: Classifier | None = (
        None  # fitted last, to answers on novels that the rest never saw
    )

    def survey(self, parse: Parse, spans: Table) -> Survey:
        if not (quotes := self.quotes.quotes(parse, spans, self.tags)):
            return Survey(parse, Proposal([], []), [])
        dialogue = self.tags.dialogue(parse, quotes)
        candidates = find_candidates(dialogue, self.merging)
        beliefs = self.speakers.predict(extract(dialogue, [c.character for c in candidates]))
        cast = speaking(candidates, beliefs)
        return Survey(parse, Proposal(quotes, [c.character for c in cast]), [c.doubt for c in cast])

    def weigh(
        self, survey: Survey, quotes: list[Quote], cast: list[Character]
    ) -> tuple[Vectors, Table]:
        """The beliefs, and what confidence is judged by."""
        features = extract(self.tags.dialogue(survey.parse, quotes), cast)
        beliefs = self.speakers.predict(features)
        return beliefs, confidence_features(features, beliefs, survey.doubts_about(cast))

    def guess(
        self, survey: Survey, quotes: list[Quote], cast: list[Character], known: PersonIds
    ) -> Guess:
        features = extract(self.tags.dialogue(survey.parse, quotes), cast)
        learned, doubts = self.speakers.first_pass(features, known), survey.doubts_about(cast)
        read: WindowBeliefs = {}

        def given(known: PersonIds) -> Guess:
            beliefs = self.speakers.beliefs(features, learned, known, read=read)
            signs = confidence_features(features, beliefs, doubts)
            sure = self.confidence.chances(signs) if self.confidence else np.max(beliefs, axis=1)
            return Guess(beliefs, sure, given)

        return given(known)
