"""Everything that the model may know of a book: its text, its quote spans and its cast."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfVectorizer

from fictional_voices.attribution.arrays import (
    Codes,
    Counts,
    PersonIds,
    QuoteIds,
    TokenPlaces,
    WordIds,
)
from fictional_voices.attribution.cast.people import genders, narrator_scores
from fictional_voices.attribution.english import lexicon
from fictional_voices.attribution.english.tags import find_tags, quote_bounds
from fictional_voices.attribution.english.tokens import MARK, PARAGRAPH, Tokens, tokenise
from fictional_voices.attribution.speakers.links import KIND_OF, KINDS, find_links
from fictional_voices.attribution.speakers.presence import presence
from fictional_voices.fiction.book import Quote, quote_text
from fictional_voices.fiction.character import Character
from fictional_voices.fiction.language import mend_apostrophes
from fictional_voices.vectors import Vectors

AROUND_MENTION = np.arange(-2, 4)
WORD_CLASSES = 12


@dataclass(frozen=True)
class Features:
    """People are the cast, then one more who stands for anyone else."""

    words: list[str]  # the book's distinct words; the arrays below index them
    quote_words: WordIds  # [quotes, n]: at its edges, inside and out
    quote_numbers: Vectors  # [quotes, n]
    tag_words: WordIds  # [quotes]: the word that its tag has for the speaker, or -1
    cells: Vectors  # [quotes, people, n]
    scene: Vectors  # [quotes, people]
    kinds: Vectors  # [quotes, people, KINDS]: how well each fits "he", "she", "I", anyone
    link_quote: QuoteIds
    link_target: PersonIds  # a person, or -1 - kind
    link_words: WordIds
    link_places: Codes
    word_weights: csr_array  # [quotes, n]: TF-IDF of each quote's words and pairs of words


def extract(text: str, quotes: list[Quote], cast: list[Character], chapters: list[int]) -> Features:
    cast = [*cast, Character("")]
    tokens = tokenise(text, quotes, cast)
    starts = [quote[0][0] for quote in quotes]
    first, last = quote_bounds(tokens, quotes)
    tags = find_tags(tokens, first, last)
    gender, narrator = genders(tokens, cast), narrator_scores(tokens, cast, tags)
    cells, scene = presence(tokens, first, tags, gender, narrator)
    scene[:, -1] = 1e6
    anyone = np.zeros((*scene.shape, 1), np.float32)
    anyone[:, -1] = 1
    kinds = np.ones((*scene.shape, len(KINDS)), np.float32)
    kinds[..., :2], kinds[..., 2] = gender, narrator

    # A capital marks a name that the cast lacks.
    index: dict[str, int] = {}
    cased = (
        w.title() if c and w.isalpha() else w
        for w, c in zip(tokens.words, tokens.capital.tolist(), strict=True)
    )
    ids = np.array([index.setdefault(word, len(index)) for word in cased])

    def words_at(origin: TokenPlaces, offsets: ArrayLike) -> WordIds:
        return np.asarray(ids.take(np.add(origin[:, None], offsets), mode="clip"))

    pause = tokens.starts.searchsorted([quote[0][1] for quote in quotes])
    link_quote, link_token, link_places = find_links(tokens, first, last, tags)
    named = tokens.named[link_token]
    unnamed = np.array([-1 - KIND_OF.get(tokens.words[i], 0) for i in link_token], np.intp)
    said = [quote_text(text, quote) for quote in quotes]
    vectoriser = TfidfVectorizer(
        token_pattern=r"[\w']+|[^\w\s]+|^", ngram_range=(1, 2), sublinear_tf=True, dtype=np.float32
    )
    return Features(
        words=list(index),
        quote_words=np.hstack(
            [
                words_at(first, [-3, -2, 0, 1, 2]),
                words_at(pause, [-1, 1, 2, 3]),
                words_at(last, [-1]),
            ]
        ),
        quote_numbers=_layout(
            tokens, first, last, tags, np.searchsorted(chapters, starts, "right"), said
        ),
        tag_words=np.where((tags >= 0) & (tokens.named[tags] < 0), ids[tags], -1),
        cells=np.concatenate([cells, anyone], axis=-1),
        scene=scene,
        kinds=kinds,
        link_quote=link_quote,
        link_target=np.where(named >= 0, named, unnamed),
        link_words=words_at(link_token, AROUND_MENTION),
        link_places=link_places,
        word_weights=csr_array(vectoriser.fit_transform(mend_apostrophes(said))),
    )


def _layout(
    tokens: Tokens,
    first: TokenPlaces,
    last: TokenPlaces,
    tags: TokenPlaces,
    chapter: Counts,
    said: list[str],
) -> Vectors:
    """How each quote stands to the one before it and the one after."""
    top = len(tokens.words) - 1
    gap = np.r_[1000, first[1:] - last[:-1]].clip(0)
    closing = tokens.paragraph[(last - 1).clip(0, top)]
    breaks = np.r_[9, tokens.paragraph[first.clip(max=top)][1:] - closing[:-1]]
    words = np.array([*tokens.words, PARAGRAPH, PARAGRAPH], object)
    runs_on = words[last] != MARK  # a speech of several paragraphs closes only the last
    behind = [
        np.log1p(gap) / 3,
        gap <= 3,
        *(breaks.clip(0, 3) == n for n in range(4)),
        np.r_[True, chapter[1:] != chapter[:-1]],
        np.r_[False, runs_on[:-1]],
    ]
    own = [
        np.log1p((last - first).clip(0)) / 3,
        words[first - 2] == PARAGRAPH,
        words[last + 1] == PARAGRAPH,
        tags >= 0,
        (tags >= 0) & (tokens.named[tags] >= 0),
        np.array(["?" in text for text in said]),
    ]
    ahead = [np.r_[column[1:], column[0]] for column in behind]
    return np.column_stack([*behind, *own, *ahead]).astype(np.float32)


@cache
def word_class(word: str) -> int:
    """What is left to go on for a word outside the model's vocabulary."""
    lower = word.lower()
    tests = [
        lower in lexicon.SPEECH_VERBS,
        lower in lexicon.MALE_NOUNS | lexicon.FEMALE_NOUNS | lexicon.NEUTRAL_NOUNS,
        lower in ("he", "she", "i"),
        lower in ("to", "at", "with", "of", "for", "on", "upon", "from", "by", "towards", "in"),
        word[0].isupper(),
        word.endswith("ed"),
        word.endswith("ly"),
        word.endswith("ing"),
        word.isalpha(),
        word in ".!?",
        word in (",", ";", ":", "--"),
        True,
    ]
    return tests.index(True)
