"""From quoted spans to quotes: drop what nobody says, and join the parts of one turn."""

import numpy as np

from fictional_voices.attribution.arrays import Flags, States
from fictional_voices.attribution.learned.table import Table
from fictional_voices.attribution.mentions.mention import NAME
from fictional_voices.attribution.quotes.dialogue import Dialogue
from fictional_voices.attribution.quotes.links import AFTER, ZONE
from fictional_voices.attribution.text.words import CLOSE, PARAGRAPH, Words
from fictional_voices.fiction.book import Quote, Span

_NEAR = 96  # of the states' directions, for words other than the marks


def speech_features(words: Words, states: States) -> Table:
    """A row for each quoted span."""
    first, after = words.places(words.quoted).T
    letters = np.array([form[0].isalnum() for form in words.forms])

    def at(values: np.ndarray, places: np.ndarray) -> np.ndarray:
        return values.take(places, axis=0, mode="clip")

    features = {
        "opening mark": at(states, first - 1),
        "closing mark": at(states, after),
        "word before": at(states, first - 2)[:, :_NEAR],
        "first word": at(states, first)[:, :_NEAR],
        "word after": at(states, after + 1)[:, :_NEAR],
        "words": np.log1p(after - first),
        "opens a paragraph": at(words.among({PARAGRAPH}), first - 2) | (first < 2),
        "follows a word": at(letters, first - 2) & (first >= 2),
        "has a capital": at(words.capital, first),
        "ends in a word": at(letters, after - 1),
    }
    return Table.of(features, len(first), dtype=np.float16)


def may_go_on(words: Words, spans: list[Span]) -> Flags:
    """[spans]: is it in the paragraph of the one before, with at most a sentence between?

    A sentence of its own that leads into it opens a new turn: `"Go." I said: "No."`
    """
    first, after = words.places(spans).T
    ends = words.sentence.take([after[:-1], first[1:] - 3], mode="clip")
    paragraphs = words.paragraph.take(first, mode="clip")
    is_led_in = (
        words.among({".", "!", "?"})[after[:-1] - 1]
        & words.capital.take(after[:-1] + 1, mode="clip")
        & words.among({":"})[first[1:] - 2]
    )
    is_near = (ends[1] <= ends[0]) & (np.diff(paragraphs) == 0)
    return np.asarray(np.r_[False, is_near & ~is_led_in][: len(spans)])


def turn_features(parts: Dialogue) -> Table:
    """For a dialogue in which each span is a quote of its own: how each stands to the last."""
    mentions, words, tag = parts.mentions, parts.mentions.words, parts.tag
    first, after = parts.links.first, np.roll(parts.links.after, 1)
    form, kind = (np.r_[column, -1][tag] for column in (mentions.form_ids, mentions.kind))
    both = (tag >= 0) & (np.roll(tag, 1) >= 0)
    tag_after = parts.tags[:, ZONE == AFTER].sum(axis=1)
    # The mention that follows at once, as in `"Why?" asked Ann. "No reason," said Bo.`
    slot = int((ZONE == AFTER).argmax())
    follower = np.where(parts.links.words[:, slot] <= 4, parts.links.mention[:, slot], -1)
    own_name = np.r_[np.where(mentions.kind == NAME, mentions.form_ids, -1), -1][follower]
    other = both & (form != np.roll(form, 1))
    gender = np.r_[mentions.gender, np.zeros((1, 3))][tag]
    features = {
        "words between": np.log1p((first - after).clip(0)),
        "no words between": first - after <= 2,
        "last ends in a comma": words.among({",", ";", "--"})[after - 1],
        "last is a question": words.among({"?"})[after - 1],
        "follows a stop": words.among({".", "!", "?", CLOSE})[first - 2],
        "has a capital": words.capital.take(first, mode="clip"),
        "tag after it": tag_after,
        "tag after the last": np.roll(tag_after, 1),
        "same tag": both & (tag == np.roll(tag, 1)),
        "other tag": other,
        "other name": other & (kind == NAME) & (np.roll(kind, 1) == NAME),
        "each has a follower": (follower >= 0) & (np.roll(follower, 1) >= 0),
        "each has its own name": (np.minimum(own_name, np.roll(own_name, 1)) >= 0)
        & (own_name != np.roll(own_name, 1)),
        "other gender": other * np.abs(gender - np.roll(gender, 1, axis=0)).max(axis=1),
    }
    return Table.of(features, len(first))


def joined(spans: list[Span], goes_on: Flags) -> list[Quote]:
    quotes: list[Quote] = []
    for span, is_part in zip(spans, goes_on, strict=True):
        quotes += [] if is_part else [[]]
        quotes[-1].append(span)
    return quotes
