"""A book's quotes with the mentions around them: all that is known without a cast."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fictional_voices.attribution.arrays import Counts, Flags, MentionIds
from fictional_voices.attribution.mentions.mention import DESCRIPTION, Antecedents, Mentions
from fictional_voices.attribution.quotes.links import Links
from fictional_voices.attribution.text.words import CLOSE
from fictional_voices.fiction.book import Quote
from fictional_voices.vectors import Vectors


@dataclass(frozen=True)
class Dialogue:
    mentions: Mentions
    antecedents: Antecedents
    chapter_starts: list[int]
    quotes: list[Quote]
    links: Links
    tags: Vectors  # [quotes, slots]
    calls: Vectors  # [mentions]; 0 in narration

    @cached_property
    def told(self) -> Flags:
        """[mentions]: is it in narration?"""
        return self.links.holder < 0

    @cached_property
    def tag(self) -> MentionIds:
        """[quotes]: the likeliest tag, where there probably is one."""
        best = np.take_along_axis(self.links.mention, self.tags.argmax(axis=1)[:, None], axis=1)
        return np.where(self.tags.max(axis=1) > 0.5, best[:, 0], -1)

    @cached_property
    def spoken(self) -> Vectors:
        """[mentions]: the quotes that each tags, itself or through a later "he" or "she"."""
        earlier, count = self.antecedents, len(self.mentions)
        lines = np.bincount(self.tag + 1, minlength=count + 1)[1:].astype(np.float32)
        for row in np.flatnonzero(self.mentions.kind[earlier.of] != DESCRIPTION)[::-1].tolist():
            if (passed := lines[earlier.of[row]]) > 0.05:
                lines[earlier.candidates[row]] += passed * earlier.chances[row]
        return lines

    @cached_property
    def chapter(self) -> Counts:
        """[mentions]"""
        starts = self.mentions.words.starts[self.mentions.head]
        return np.searchsorted(self.chapter_starts, starts, "right")

    @cached_property
    def quote_chapter(self) -> Counts:
        return np.searchsorted(self.chapter_starts, [q[0][0] for q in self.quotes], "right")

    @cached_property
    def runs_on(self) -> Flags:
        """[quotes]: is it the next paragraph of a speech? Such a speech closes only its last."""
        first, after = self.links.first, self.links.after
        closed = np.r_[self.mentions.words.among({CLOSE}), False][after]
        return np.asarray(np.r_[False, ~closed[:-1] & (first[1:] - after[:-1] <= 3)])

    @cached_property
    def answers(self) -> Flags:
        """[quotes]: does it follow the one before closely, and in a paragraph of its own?"""
        first, after, words = self.links.first, self.links.after, self.mentions.words
        paragraph = words.paragraph.take(first, mode="clip")
        close = (first[1:] - after[:-1] < 80) & (np.diff(self.quote_chapter) == 0)
        return np.asarray(np.r_[False, close & (paragraph[1:] != paragraph[:-1])] & ~self.runs_on)
