"""Find the mentions, by a classifier of words that learned from LitBank."""

from collections import Counter

import numpy as np
from scipy.special import expit, softmax

from fictional_voices.attribution.arrays import Flags, States, WordPlaces
from fictional_voices.attribution.learned.classifier import Classifier
from fictional_voices.attribution.learned.table import Table
from fictional_voices.attribution.mentions.mention import (
    DESCRIPTION,
    FEMALE,
    HE,
    MALE,
    NAME,
    PRONOUNS,
    SEVERAL,
    SHE,
    THEY,
    Mentions,
)
from fictional_voices.attribution.text.words import OPEN, PARAGRAPH, Words
from fictional_voices.fiction.names import ADJECTIVES, PARTICLES, TITLES

# The classifier's outputs: what a word is the head of, whether it is part of a mention that goes
# on to the next word, and the gender.
HEADS = ("", "PROP", "NOM", "PRON")
HEAD_OF, GOES_ON, GENDER, OUTPUTS = slice(0, 4), 4, slice(5, 8), 8
_OF_NEIGHBOURS = 64  # of the states' directions
_LEAST_CHANCE = 0.1  # low: a speech tag can still show a doubtful mention to be a speaker
_MOST_WORDS = 6


def word_features(words: Words, states: States) -> Table:
    near = np.pad(states[:, :_OF_NEIGHBOURS], ((1, 1), (0, 0)))
    capital = np.pad(words.capital, 1)
    features = {
        "state": states,
        "state before": near[:-2],
        "state after": near[2:],
        "capitals": np.column_stack([capital[:-2], capital[1:-1], capital[2:]]),
    }
    return Table.of(features, len(words), dtype=np.int8)


def find_mentions(words: Words, states: States, tagger: Classifier) -> Mentions:
    logits = tagger.logits(word_features(words, states))
    chances, going_on = softmax(logits[:, HEAD_OF], axis=1), expit(logits[:, GOES_ON])
    person, pronoun = 1 - chances[:, 0], np.array([PRONOUNS.get(w, -1) for w in words.lower])
    proper = _proper(words) & (pronoun < 0)
    goes_on, titled = going_on > 0.5, words.among(TITLES - ADJECTIVES)
    # Two names may meet: "on Thursday Tony came", "told Anne Mr. Hall had come".
    is_title = titled & words.capital
    before_title = np.r_[titled[1:], False] & ~titled
    joins = is_title | (proper & (going_on > 0.1) & ~before_title)
    joins |= words.capital & goes_on & (person < 0.5) & ~words.among(set(words.forms))
    joins &= ~words.among({"the", "a", "an", "i", "o", "oh"})
    in_name = joins & np.r_[words.capital[1:] & (pronoun[1:] < 0), False]
    likely = (person > _LEAST_CHANCE) & np.array([form[0].isalpha() for form in words.forms])
    head = np.flatnonzero(
        (proper | likely) & ~in_name & ((pronoun >= 0) | ~goes_on | (person > 0.5))
    )
    named = proper[head] | (words.capital[head] & (chances[head, 1] > chances[head, 2]))
    kind = np.where(pronoun[head] >= 0, pronoun[head], np.where(named, NAME, DESCRIPTION))

    particle = goes_on & np.r_[False, joins[:-1]] & words.among(PARTICLES)  # Catherine de Bourgh
    in_name[:-1] |= particle[1:]
    first = np.select(
        [kind == NAME, kind == DESCRIPTION],
        [_reach(in_name | particle, head), _reach(goes_on & ~words.among({PARAGRAPH, OPEN}), head)],
        head,
    )
    first += (first < head) & words.among({",", "--"})[first]
    first -= (kind == NAME) & np.r_[False, words.among({"the"})][first]
    gender = softmax(logits[head, GENDER], axis=1)
    for known, column in ((HE, MALE), (SHE, FEMALE), (THEY, SEVERAL)):
        gender[kind == known] = np.eye(gender.shape[1])[column]
    return Mentions(words, first, head, kind, person[head], gender, states[head])


def _proper(words: Words) -> Flags:
    """Words with a capital that their place in the sentence does not explain."""
    after_word = np.r_[False, [form[0].isalpha() or form in ",;" for form in words.forms[:-1]]]
    inner = words.capital & after_word
    inside = Counter(word for word, is_inner in zip(words.lower, inner, strict=True) if is_inner)
    small = Counter(words.forms)
    usual = np.array([inside[word] > small[word] for word in words.lower])
    shouted = np.array([form.isupper() and len(form) > 2 for form in words.forms])
    return np.asarray(words.capital & (usual | (inner & ~shouted)))


def _reach(joins_next: Flags, head: WordPlaces) -> WordPlaces:
    """The first word of the run that leads to each head."""
    breaks = np.r_[-1, np.flatnonzero(~joins_next)]
    return np.asarray(np.maximum(breaks[breaks.searchsorted(head) - 1] + 1, head - _MOST_WORDS + 1))
