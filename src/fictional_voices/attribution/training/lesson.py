"""An annotated text as the later parts learn from it: read once, by the parts before them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fictional_voices.attribution.arrays import PersonIds
from fictional_voices.attribution.benchmark.annotated import Annotated
from fictional_voices.attribution.cast.matching import match_names
from fictional_voices.attribution.learned.table import Table
from fictional_voices.attribution.mentions.mention import Parse
from fictional_voices.attribution.quotes.dialogue import Dialogue
from fictional_voices.attribution.quotes.links import find_links


@dataclass(frozen=True)
class Lesson:
    gold: Annotated
    parse: Parse
    spans: Table  # the features of its quoted spans

    @cached_property
    def untagged(self) -> Dialogue:
        """With the gold quotes, and as yet no tags or calls."""
        parse, quotes = self.parse, self.gold.quotes
        calls = np.zeros(len(parse.mentions), np.float32)
        links = find_links(parse.mentions, quotes, calls)
        tags = np.zeros(links.mention.shape, np.float32)
        return Dialogue(
            parse.mentions, parse.antecedents, parse.chapter_starts, quotes, links, tags, calls
        )

    @cached_property
    def named(self) -> PersonIds:
        """[mentions]: by the gold cast's aliases."""
        return match_names(self.untagged, self.gold.cast)
