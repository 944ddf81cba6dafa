"""What a first pass over the whole book teaches: voices, and whom each tag word means."""

import numpy as np
from scipy.sparse import csr_array

from fictional_voices.attribution.arrays import PersonIds
from fictional_voices.attribution.speakers.features import Features
from fictional_voices.vectors import Vectors

_COLUMNS = "known, ruled out, second pass, share, tag word, has voice, voice, voice lead, reply"
EVIDENCE = dict.fromkeys(_COLUMNS.split(", "), 1)
KNOWN, RULED_OUT, SECOND_PASS, SHARE, TAG_WORD, HAS_VOICE, VOICE, VOICE_LEAD, REPLY = range(9)
VOICE_COLUMNS = slice(HAS_VOICE, None)
_SURE = 0.8
_NEAR = 8  # a voice leaves out this many quotes on each side of the one it is asked about


def blank(features: Features) -> Vectors:
    return np.zeros((*features.scene.shape, len(EVIDENCE)), np.float32)


def with_known(evidence: Vectors, known: PersonIds) -> Vectors:
    """`known` holds each quote's speaker where the user has given it, and -1 elsewhere."""
    marked, rows = evidence.copy(), np.flatnonzero(known >= 0)
    marked[rows, :, RULED_OUT] = 1
    marked[rows, known[rows], RULED_OUT], marked[rows, known[rows], KNOWN] = 0, 3
    return marked


def gather(features: Features, beliefs: Vectors) -> Vectors:
    words = features.word_weights
    evidence = blank(features)
    sure = beliefs * (beliefs >= _SURE)
    evidence[..., SECOND_PASS] = 1
    evidence[..., SHARE] = np.sqrt(beliefs.sum(axis=0) / beliefs.sum(axis=0).max())
    for word in np.unique(features.tag_words[features.tag_words >= 0]):
        rows = features.tag_words == word
        others = beliefs[rows].sum(axis=0) - beliefs[rows]
        evidence[rows, :, TAG_WORD] = 2 * others / (others.sum(axis=1, keepdims=True) + 1)
    voices = _likeness(words, sure)
    evidence[..., HAS_VOICE] = sure.sum(axis=0) / (sure.sum(axis=0) + 20)
    evidence[..., VOICE] = voices
    evidence[..., VOICE_LEAD] = voices - voices.max(axis=1, keepdims=True)
    # People are also spoken to in their own way: "papa", "sir", "my dear".
    beside = np.pad(sure, ((1, 1), (0, 0)))
    evidence[..., REPLY] = _likeness(words, np.maximum(beside[2:], beside[:-2]) * (1 - beliefs))
    return evidence


def _likeness(words: csr_array, members: Vectors) -> Vectors:
    """How much more each quote is like each person's quotes than like everyone's."""
    quotes = len(members)
    members = np.column_stack([members, np.ones(quotes, np.float32)])
    sums, counts = words @ (words.T @ members), np.tile(members.sum(axis=0), (quotes, 1))
    for start in range(0, quotes, 256):
        rows = np.arange(start, min(start + 256, quotes))
        around = np.arange(max(start - _NEAR, 0), min(rows[-1] + _NEAR + 1, quotes))
        near = (np.abs(rows[:, None] - around) <= _NEAR).astype(np.float32)
        sums[rows] -= ((words[rows] @ words[around].T).toarray() * near) @ members[around]
        counts[rows] -= near @ members[around]
    usual = sums[:, -1:] / counts[:, -1:].clip(1)
    excess = (sums[:, :-1] - counts[:, :-1] * usual) / (counts[:, :-1] + 20)
    return np.asarray(np.tanh(excess * 150) * 2)
