"""Each quote's nearby mentions of people, in a fixed number of slots."""

from dataclasses import dataclass

import numpy as np

from fictional_voices.attribution.arrays import (
    Codes,
    Counts,
    Flags,
    MentionIds,
    QuoteIds,
    WordPlaces,
)
from fictional_voices.attribution.mentions.mention import (
    DESCRIPTION,
    NAME,
    THEY,
    YOU_OR_WE,
    Mentions,
)
from fictional_voices.fiction.book import Quote, whole_span
from fictional_voices.vectors import Vectors

# In narration: between the quote's parts, after and before it in its paragraph, and in the
# paragraphs without speech on each side. Then in the quote itself.
INCISE, AFTER, BEFORE, EARLIER, LATER, INSIDE = ZONES = range(6)
_SLOTS = {INCISE: 4, AFTER: 4, BEFORE: 8, EARLIER: 8, LATER: 3, INSIDE: 6}
ZONE = np.repeat(list(_SLOTS), list(_SLOTS.values()))  # of each slot
RANK = np.concatenate([np.arange(count) for count in _SLOTS.values()])  # the nearest is 0


@dataclass(frozen=True)
class Links:
    first: WordPlaces  # of each quote
    after: WordPlaces
    holder: QuoteIds  # [mentions]: the quote that each is in
    mention: MentionIds  # [quotes, slots]
    words: Counts  # [quotes, slots]: between the mention and the quote
    sentences: Counts


def find_links(mentions: Mentions, quotes: list[Quote], called: Vectors) -> Links:
    words, head, kind = mentions.words, mentions.head, mentions.kind
    first, after = words.places(list(map(whole_span, quotes))).T
    parts = words.places([part for quote in quotes for part in quote])
    edge = np.searchsorted(parts.ravel(), head, "right")
    owner = np.r_[np.repeat(np.arange(len(quotes)), list(map(len, quotes))), -1]
    holder = np.where(edge % 2 == 1, owner[edge // 2], -1)

    near = (holder < 0) & (kind != YOU_OR_WE) & (mentions.person > 0.02)
    far = near & (kind != THEY) & (mentions.person > 0.3)
    named = (kind == NAME) & (mentions.person > 0.3)
    spoken = (holder >= 0) & (named | ((kind <= DESCRIPTION) & (called > 0.5)))
    opens = words.paragraph.searchsorted(words.paragraph.take(first, mode="clip"), "left")
    closes = words.paragraph.searchsorted(words.paragraph.take(after - 1, mode="clip"), "right")
    zones: dict[int, tuple[Flags, WordPlaces, WordPlaces]] = {
        INCISE: (near, first, after),
        AFTER: (near, after, np.minimum(closes, np.r_[first[1:], len(words)])),
        BEFORE: (near, np.maximum(opens, np.r_[0, after[:-1]]), first),
        EARLIER: (far, np.r_[0, closes[:-1]], opens),
        LATER: (far, closes, np.r_[opens[1:], len(words)]),
        INSIDE: (spoken, first, after),
    }
    backwards = np.isin(ZONE, (BEFORE, EARLIER))
    mention = np.hstack([_slots(head, *zones[z], _SLOTS[z], z in (BEFORE, EARLIER)) for z in ZONES])
    at = np.r_[head, 0][mention]
    origin = np.where(backwards | (ZONE == INSIDE), first[:, None], after[:, None])
    ends = np.r_[0, parts[:, 1]]
    origin = np.where(ZONE == INCISE, ends[ends.searchsorted(at, "right") - 1], origin)
    sentences = words.sentence[at] - words.sentence.take(origin, mode="clip")
    return Links(first, after, holder, mention, np.abs(at - origin), np.abs(sentences))


def _slots(
    head: WordPlaces, usable: Flags, starts: WordPlaces, ends: WordPlaces, count: int, last: bool
) -> Codes:
    """The first mentions in each range, or the last."""
    ids, rank = np.flatnonzero(usable), np.arange(count)
    low, high = head[ids].searchsorted(np.stack([starts, ends]))[..., None]
    picked = high - 1 - rank if last else low + rank
    return np.asarray(np.r_[ids, -1][np.where(rank < high - low, picked, -1)])
