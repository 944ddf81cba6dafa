"""Speech tags: the "said Emma" or "he replied" beside a quote."""

from collections.abc import Iterator

import numpy as np

from fictional_voices.attribution.arrays import TokenPlaces
from fictional_voices.attribution.english import lexicon
from fictional_voices.attribution.english.tokens import MARK, NAME, PARAGRAPH, Tokens
from fictional_voices.fiction.book import Quote

_PRONOUNS = {"he", "she", "i", "it", "they"}
_DETERMINERS = {"the", "a", "an", "her", "his", "my", "our", "their"}
_FILLERS = {"had", "then", "soon", "would", "at", "last", "only", "again", "poor", "old", "little"}
_NOUNS = lexicon.MALE_NOUNS | lexicon.FEMALE_NOUNS | lexicon.NEUTRAL_NOUNS


def quote_bounds(tokens: Tokens, quotes: list[Quote]) -> tuple[TokenPlaces, TokenPlaces]:
    """Each quote's first token, and the one after its last."""
    starts, ends = [quote[0][0] for quote in quotes], [quote[-1][1] for quote in quotes]
    return tokens.starts.searchsorted(starts), tokens.starts.searchsorted(ends)


def find_tags(tokens: Tokens, first: TokenPlaces, last: TokenPlaces) -> TokenPlaces:
    """For each quote, the token that its tag gives as the speaker, or -1."""
    tags = np.full(len(first), -1)
    for quote, (start, end) in enumerate(zip(first, last, strict=True)):
        subjects = (_subject(tokens, verb) for verb in _verbs(tokens, start, end))
        tags[quote] = next((subject for subject in subjects if subject >= 0), -1)
    return tags


def _verbs(tokens: Tokens, start: int, end: int) -> Iterator[int]:
    """Speech verbs just after each part of the quote, then in the sentence that leads to it."""
    words = tokens.words
    for i in range(start + 1, min(end + 1, len(words))):
        if tokens.quote[i] < 0 <= tokens.quote[i - 1]:
            for j in range(i + 1, min(i + 7, len(words))):
                if words[j] in (PARAGRAPH, MARK, ".") or (
                    words[i - 1] == "." and tokens.capital[i + 1] and j > i + 2
                ):
                    break
                if words[j] in lexicon.SPEECH_VERBS:
                    yield j
    for j in range(start - 2, max(start - 16, -1), -1):
        if words[j] in (MARK, ".", "!", "?") or tokens.quote[j] >= 0:
            break
        if words[j] in lexicon.SPEECH_VERBS:
            yield j


def _subject(tokens: Tokens, verb: int) -> int:
    words = tokens.words
    for step in (-1, 1):
        i = verb + step
        while 0 <= i < len(words) and abs(i - verb) < 5:
            word = words[i]
            if word == NAME or word in _PRONOUNS or word in _NOUNS:
                possessive = words[i + 1 : i + 2] == ["'s"]
                return -1 if possessive else i
            describing = step == 1 and words[verb + 1] in _DETERMINERS and word.isalpha()
            if not (describing or word in _FILLERS or word.endswith("ly")):
                break
            i += step
    return -1
