"""What suggests that two labels are one person's, or two people's."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import takewhile

import numpy as np
from nicknames import NickNamer
from scipy.sparse import csr_array

from fictional_voices.attribution.arrays import Codes, Flags
from fictional_voices.attribution.cast.labels import Label
from fictional_voices.attribution.cast.reference import gender_votes, resolve, title_gender
from fictional_voices.attribution.mentions.mention import DESCRIPTION
from fictional_voices.attribution.quotes.dialogue import Dialogue
from fictional_voices.vectors import Vectors

_STRETCH = 1500  # words: about a scene


@dataclass(frozen=True)
class Evidence:
    counts: dict[str, Vectors]  # [labels]
    meetings: dict[str, Vectors]  # [labels, labels]: counts, so they add up when labels merge
    likeness: dict[str, Vectors]  # [labels, labels]: of spelling; the greatest stands
    stretches: Vectors  # [labels, stretches]: uses in each


def gather_evidence(dialogue: Dialogue, labels: list[Label], label_of: Codes) -> Evidence:
    mentions, words, count = dialogue.mentions, dialogue.mentions.words, len(labels)
    holder, tag = dialogue.links.holder, dialogue.tag

    def by_label(rows: Codes, size: int, weights: np.ndarray | float = 1) -> csr_array:
        """[size, labels]: the mentions' weights."""
        kept = (label_of >= 0) & (rows >= 0)
        values = np.broadcast_to(weights, kept.shape)[kept].astype(np.float32)
        return csr_array((values, (rows[kept], label_of[kept])), (size, count))

    def total(weights: np.ndarray | float) -> Vectors:
        return np.asarray(by_label(np.zeros_like(label_of), 1, weights).toarray()[0])

    def both_ways(table: csr_array | Vectors) -> Vectors:
        dense = table if isinstance(table, np.ndarray) else table.toarray()
        return np.asarray(dense + dense.T)

    votes = gender_votes(dialogue, label_of, count)
    gender = (votes + 0.5) / (votes + 0.5).sum(axis=1, keepdims=True)
    refers = resolve(dialogue, label_of, np.r_[gender, [[0.5, 0.5]]])[:, :-1]
    each = by_label(np.arange(len(mentions)), len(mentions) + 1)
    tagged = each[np.where(tag >= 0, tag, len(mentions))]
    by_tag = tagged + np.r_[refers, np.zeros((1, count))][tag] * (tagged.sum(axis=1) == 0)[:, None]
    speaks = csr_array(_by_turns(by_tag, dialogue.answers))
    called = by_label(holder, len(tag), dialogue.calls)
    spoken_of = by_label(holder, len(tag), 1 - dialogue.calls)
    answers = np.flatnonzero(dialogue.answers)
    sentences = by_label(words.sentence[mentions.head], words.sentence[-1] + 1)
    next_to = np.flatnonzero(mentions.first[1:] - mentions.head[:-1] <= 2)
    next_to = next_to[~mentions.beside(1, {"and", "or", "'s", "."})[next_to]]

    apposed = next_to[
        (mentions.kind[next_to] == DESCRIPTION) != (mentions.kind[next_to + 1] == DESCRIPTION)
    ]

    titled = np.array([title_gender((label.written,)) for label in labels])
    bare = np.array([label.is_name and not label.title for label in labels])
    parts = np.array([len(label.parts) for label in labels])
    uses = total(1)
    counts = {
        "uses": uses,
        "told": total(dialogue.told),
        "tags": tagged.sum(axis=0),
        "calls": total(dialogue.calls),
        "person": total(mentions.person),
        "he": votes[:, 0],
        "she": votes[:, 1],
        "place in the book": total(mentions.head / len(words)),
        "male title": uses * (titled == "M"),
        "female title": uses * (titled == "F"),
        "described": uses * np.array([not label.is_name for label in labels]),
        "mine": uses * np.array([label.form[0] == "my" for label in labels]),
        "title alone": uses * (parts == 0),
        "one word": uses * (bare & (parts == 1)),
        "full name": uses * (parts > 1),
    }
    meetings = {
        "take turns": both_ways(tagged[answers].T @ tagged[answers - 1]),
        "speak by turns": both_ways(tagged[answers[1:]].T @ tagged[answers[1:] - 2]),
        "follow by turns": both_ways(tagged[answers[1:]].T @ speaks[answers[1:] - 2]),
        "answer each other": both_ways(tagged[answers].T @ speaks[answers - 1]),
        "called and answers": both_ways(
            called[answers - 1].T @ speaks[answers] + called[answers].T @ speaks[answers - 1]
        ),
        "calls the other": both_ways(called.T @ speaks),
        "speaks of the other": both_ways(spoken_of.T @ speaks),
        "in one sentence": (sentences.T @ sentences).toarray(),
        "side by side": both_ways(each[next_to].T @ each[next_to + 1]),
        "in apposition": both_ways(each[apposed].T @ each[apposed + 1]),
        "repeats the other": both_ways(
            each[:-1].T @ (refers * (mentions.kind == DESCRIPTION)[:, None])
        ),
    }
    stretches = by_label(mentions.head // _STRETCH, len(words) // _STRETCH + 1).toarray().T
    return Evidence(counts, meetings, _likeness(labels, uses), stretches)


def _by_turns(speaks: Vectors, answers: Flags) -> Vectors:
    """[quotes, labels]. A line with no tag is likely to be by the speaker of the last but one."""
    untagged = speaks.sum(axis=1) < 0.1
    for quote in np.flatnonzero(untagged & answers & np.roll(answers, 1)):
        speaks[quote] = 0.8 * speaks[quote - 2]
    return speaks


@cache
def _nicknames() -> NickNamer:
    return NickNamer()


def _likeness(labels: list[Label], uses: Vectors) -> dict[str, Vectors]:
    def same(values: list[str], others: list[str] | None = None) -> np.ndarray:
        ours, theirs = np.array(values), np.array(others or values)
        return np.asarray((ours[:, None] == theirs) & (ours != "")[:, None])

    def either(flags: np.ndarray) -> np.ndarray:
        return np.asarray(flags | flags.T)

    first, last = ([(label.parts or ("",))[i] for label in labels] for i in (0, -1))
    titles, size = [label.title for label in labels], np.array([len(a.parts) for a in labels])
    title, one, full = np.array(titles), (size == 1)[:, None], (size > 1)[:, None]
    short_for = np.array([_are_longer_forms(name, first) for name in first])
    alike = np.array([[_start_shared(a, b) for b in first] for a in first]) * ~same(first)
    surname, has_title = same(last), (title != "")[:, None]
    related = surname | same(first) | either(short_for)
    mrs = (title == "mrs")[:, None]
    # Among several Bennets, which of them a bare "Miss Bennet" is is less sure.
    rivals = related * (1 - np.eye(len(labels))) * uses
    share = rivals / rivals.sum(axis=1, keepdims=True).clip(1)
    features = {
        "same name": same([" ".join(label.parts) for label in labels]),
        "same first and last": same(first) & surname & full & full.T,
        "first name of": either(same(first) & one & full.T),
        "titled first name of": either(same(first) & one & has_title & full.T),
        "surname of": either(surname & one & ~has_title & full.T),
        "titled surname of": either(surname & one & has_title & full.T),
        "middle name of": either(
            np.array([[a in label.parts[1:-1] for label in labels] for a in last])
        ),
        "other first name": surname & full & full.T & ~same(first) & ~either(short_for),
        "other surname": same(first) & full & full.T & ~surname,
        "nickname": either(short_for & (one | surname)),
        "alike at the start": alike * (one | one.T),
        "same title": same(titles) & related,
        "other title": related & has_title & has_title.T & ~same(titles),
        "one is Mrs": related & (mrs != mrs.T),
        "Mrs and Miss": related & either(mrs & (title == "miss")),
        "one is Mr": related & either((title == "mr")[:, None] & (title != "mr")),
        "is their title": either(same(titles) & (size == 0)[:, None] & (size > 0)),
        "same noun": same(titles) & (size == 0)[:, None] & (size == 0),
        "same words": same([" ".join(label.form) for label in labels]),
        "unrelated names": ~related & (size > 0)[:, None] & (size > 0),
        "share among kin": np.maximum(share, share.T),
    }
    return {name: feature.astype(np.float32) for name, feature in features.items()}


def _are_longer_forms(name: str, others: list[str]) -> list[bool]:
    """Of Lizzy, Elizabeth; and of Em'ly, Emily."""
    known = _nicknames().canonicals_of(name) if name else set()
    if "'" in name:
        known = set(
            filter(re.compile(re.escape(name).replace("'", "[a-z]{1,2}")).fullmatch, others)
        )
    return [other in known for other in others]


def _start_shared(a: str, b: str) -> float:
    shared = sum(takewhile(bool, map(str.__eq__, a, b))) if a[:2] == b[:2] else 0
    return shared / min(len(a), len(b)) if shared > 2 else 0
