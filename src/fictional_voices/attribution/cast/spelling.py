"""How the spellings of two labels are related: a surname, a nickname, another title."""

import re
from functools import cache
from itertools import takewhile

import numpy as np
from nicknames import NickNamer

from fictional_voices.attribution.cast.labels import Label
from fictional_voices.vectors import Vectors


@cache
def _nicknames() -> NickNamer:
    return NickNamer()


def likeness(labels: list[Label], uses: Vectors) -> dict[str, Vectors]:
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
    share = _shares(rivals)
    # "Gabriel Oak" joins Gabriel to Oak, the more surely if no other full name has either word.
    in_full = uses * (size > 1)
    given, family = (names * one * in_full for names in (same(first), surname))
    bridge = np.sqrt(_shares(given)) @ np.sqrt(_shares(family)).T
    features = {
        "halves of a full name": bridge + bridge.T,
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


def _shares(counts: np.ndarray) -> np.ndarray:
    return np.asarray(counts / (counts.sum(axis=1, keepdims=True) + 0.5))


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
