"""Each quote's nearby mentions of people, with the words around them."""

import numpy as np

from fictional_voices.attribution.arrays import Codes, QuoteIds, TokenPlaces
from fictional_voices.attribution.english import lexicon
from fictional_voices.attribution.english.tokens import Tokens

# A mention that names nobody points at everyone of its kind.
MALE, FEMALE, NARRATOR, ANYONE = KINDS = range(4)
KIND_OF = {
    **dict.fromkeys(lexicon.NEUTRAL_NOUNS, ANYONE),
    **dict.fromkeys(lexicon.MALE_PRONOUNS | lexicon.MALE_NOUNS, MALE),
    **dict.fromkeys(lexicon.FEMALE_PRONOUNS | lexicon.FEMALE_NOUNS, FEMALE),
    **dict.fromkeys(lexicon.FIRST_PERSON, NARRATOR),
}
INSIDE, INCISE, AFTER, BEFORE, EARLIER, LATER = ZONES = range(6)
_STEPS = 8
PLACE_CODES = 4 * len(ZONES) * _STEPS


def find_links(
    tokens: Tokens, first: TokenPlaces, last: TokenPlaces, tags: TokenPlaces
) -> tuple[QuoteIds, TokenPlaces, Codes]:
    """The quote and the token of each link, and four codes for how the two stand."""
    narration = tokens.quote < 0
    refers = np.array([word in KIND_OF for word in tokens.words])
    told = np.flatnonzero(narration & (refers | (tokens.named >= 0)))
    spoken = np.flatnonzero(~narration & (tokens.named >= 0))
    paragraph = tokens.paragraph
    top = len(paragraph) - 1
    opens = paragraph.searchsorted(paragraph[first.clip(max=top)], "left")
    closes = paragraph.searchsorted(paragraph[(last - 1).clip(0, top)], "right")
    previous, following = np.r_[0, last[:-1]], np.r_[first[1:], top]
    zones = {  # the mentions, the range that they lie in, and how many, counted from which end
        INSIDE: (spoken, first, last, 8),
        INCISE: (told, first, last, 4),
        AFTER: (told, last, np.minimum(closes, following), 4),
        BEFORE: (told, np.maximum(opens, previous), first, -6),
        EARLIER: (told, np.r_[0, closes[:-1]], opens, -8),
        LATER: (told, closes, np.r_[opens[1:], top], 3),
    }
    found = []
    for zone, (mentions, starts, ends, most) in zones.items():
        low, high = mentions.searchsorted(np.stack([starts, ends]))
        for rank in range(abs(most)):
            quotes = np.flatnonzero(high - low > rank)
            at = mentions[low[quotes] + rank if most > 0 else high[quotes] - 1 - rank]
            origin = first[quotes] if most < 0 else last[quotes]
            if zone == INCISE:
                said = np.flatnonzero(~narration)
                origin = said[(said.searchsorted(at) - 1).clip(0)]
            sentences = np.abs(tokens.sentence[at] - tokens.sentence[origin.clip(max=top)])
            steps = [
                np.full(len(at), rank),
                np.log2(np.abs(at - origin).clip(1)) * 1.3,
                np.log2(1 + at - first[quotes]) if zone == INSIDE else sentences,
                at == tags[quotes],
            ]
            codes = [
                (i * len(ZONES) + zone) * _STEPS + step.astype(int).clip(0, _STEPS - 1)
                for i, step in enumerate(steps)
            ]
            found.append(np.column_stack([quotes, at, *codes]))
    links = np.concatenate(found)
    links = links[np.argsort(links[:, 0], kind="stable")]
    return links[:, 0], links[:, 1], links[:, 2:]
