"""A quote's tag is the mention beside it that is its speaker: "said Emma", or "He sat down".

A call is a name by which a speaker addresses someone.
"""

import numpy as np
from scipy.special import softmax

from fictional_voices.attribution.arrays import Flags
from fictional_voices.attribution.learned.classifier import Classifier
from fictional_voices.attribution.learned.table import Table
from fictional_voices.attribution.mentions.mention import DESCRIPTION, KINDS, Mentions
from fictional_voices.attribution.quotes.links import BEFORE, EARLIER, RANK, ZONE, ZONES, Links
from fictional_voices.attribution.text.words import CLOSE, OPEN, PARAGRAPH
from fictional_voices.vectors import Vectors

_STOPS = {".", "!", "?"}


def may_be_tags(links: Links) -> Flags:
    near = (ZONE <= BEFORE) | ((ZONE == EARLIER) & (RANK < 3) & (links.sentences <= 2))
    return np.asarray((links.mention >= 0) & near)


def tag_features(mentions: Mentions, links: Links) -> Table:
    """A row for each link that may be a tag."""
    quote, slot = np.nonzero(may_be_tags(links))
    at, words = links.mention[quote, slot], mentions.words
    paragraph = words.paragraph.take(links.first, mode="clip")
    shared = paragraph[1:] == paragraph[:-1]
    features = {
        "state": mentions.states[at],
        "kind": np.eye(len(KINDS))[mentions.kind[at]],
        "person": mentions.person[at],
        "zone": np.eye(len(ZONES))[ZONE[slot]],
        "rank": np.eye(4)[RANK[slot].clip(max=3)],
        "words away": np.log1p(links.words[quote, slot]),
        "sentences away": np.eye(4)[links.sentences[quote, slot].clip(max=3)],
        "possessive": mentions.beside(1, {"'s"})[at],
        "opens a paragraph": mentions.beside(-1, {PARAGRAPH})[at],
        "opens a sentence": mentions.beside(-1, {*_STOPS, CLOSE, PARAGRAPH})[at],
        "quote has a full stop": words.among({"."})[links.after[quote] - 1],
        "quote has a comma": words.among({","})[links.after[quote] - 1],
        "quote is led in": words.among({",", ":"})[links.first[quote] - 2],
        "quote before it": np.r_[False, shared][quote],
        "quote after it": np.r_[shared, False][quote],
    }
    return Table.of(features, len(at), dtype=np.float16)


def find_tags(mentions: Mentions, links: Links, classifier: Classifier) -> Vectors:
    """[quotes, slots]: how likely each link is to be the tag. What is left of 1 is for no tag."""
    logits = np.full(links.mention.shape, -np.inf, np.float32)
    logits[may_be_tags(links)] = classifier.logits(tag_features(mentions, links))[:, 0]
    return np.asarray(softmax(np.pad(logits, ((0, 0), (0, 1))), axis=1)[:, :-1])


def call_features(mentions: Mentions) -> Table:
    breaks = {*_STOPS, ",", ";", ":", "--", OPEN, CLOSE}
    features = {
        "state": mentions.states,
        "set off before": mentions.beside(-1, breaks),
        "set off after": mentions.beside(1, breaks),
        "possessive": mentions.beside(1, {"'s"}),
    }
    return Table.of(features, len(mentions), dtype=np.int8)


def find_calls(mentions: Mentions, classifier: Classifier) -> Vectors:
    """[mentions]: how likely each is to be a call, if it is in a quote."""
    return np.asarray(classifier.chances(call_features(mentions)) * (mentions.kind <= DESCRIPTION))
