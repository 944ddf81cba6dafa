"""The four classifiers that find quotes, their tags and their calls."""

from dataclasses import dataclass
from itertools import compress

from fictional_voices.attribution.learned.classifier import Classifier
from fictional_voices.attribution.learned.table import Table
from fictional_voices.attribution.mentions.mention import Parse
from fictional_voices.attribution.quotes.dialogue import Dialogue
from fictional_voices.attribution.quotes.links import find_links
from fictional_voices.attribution.quotes.speech import joined, may_go_on, turn_features
from fictional_voices.attribution.quotes.tags import find_calls, find_tags
from fictional_voices.fiction.book import Quote

_LEAST_SPEECH = 0.3  # a lost line costs more than a wrong one, which the user sees


@dataclass(frozen=True)
class TagFinder:
    calls: Classifier
    tags: Classifier

    def dialogue(self, parse: Parse, quotes: list[Quote]) -> Dialogue:
        calls = find_calls(parse.mentions, self.calls)
        links = find_links(parse.mentions, quotes, calls)
        tags, calls = find_tags(parse.mentions, links, self.tags), calls * (links.holder >= 0)
        return Dialogue(
            parse.mentions, parse.antecedents, parse.chapter_starts, quotes, links, tags, calls
        )


@dataclass(frozen=True)
class QuoteFinder:
    speech: Classifier
    turns: Classifier

    def quotes(self, parse: Parse, spans: Table, tags: TagFinder) -> list[Quote]:
        """`spans` has the features of the quoted spans."""
        words = parse.mentions.words
        if not (said := list(compress(words.quoted, self.speech.chances(spans) > _LEAST_SPEECH))):
            return []
        parts = tags.dialogue(parse, [[span] for span in said])
        same_turn = self.turns.chances(turn_features(parts)) > 0.5
        return joined(said, may_go_on(words, said) & same_turn)
