"""Who is about: what the text says of each character, near each quote and in the whole book."""

import numpy as np

from fictional_voices.attribution.text import lexicon
from fictional_voices.attribution.text.people import decayed, is_addressed
from fictional_voices.attribution.text.tokens import Tokens
from fictional_voices.core.vectors import Rows, Vectors


def presence(
    tokens: Tokens, first: Rows, tags: Rows, gender: Vectors, narrator: Vectors
) -> tuple[Vectors, Vectors]:
    """[quotes, people, features], and one [quotes, people] measure of being in the scene."""
    quotes, people = len(first), len(gender)
    names = np.flatnonzero(tokens.named >= 0)
    told = names[tokens.quote[names] < 0]
    heard = names[tokens.quote[names] >= 0]
    subjects = told[[_is_subject(tokens, i) for i in told]] if len(told) else told
    addressed = heard[[is_addressed(tokens, i) for i in heard]] if len(heard) else heard
    tagged = np.flatnonzero((tags >= 0) & (tokens.named[tags] >= 0))

    def counts(mentions: Rows, at: Rows) -> np.ndarray:
        table = np.zeros((quotes, people), np.float32)
        np.add.at(table, (at.clip(0), tokens.named[mentions]), 1)
        return table

    tag, narrated, called, talked_of = tables = (
        counts(tags[tagged], tagged),
        counts(told, first.searchsorted(told) - 1),
        counts(addressed, tokens.quote[addressed]),
        counts(heard, tokens.quote[heard]),
    )
    features = [tag, called.clip(max=1), narrator]
    for table in tables:
        features += [np.log1p(side) for side in decayed(table, 0.85)]
        features.append(np.log1p(sum(decayed(table, 0.98))) / 2)
        features.append(np.sqrt(table.sum(axis=0) / (1 + table.sum(axis=0).max())))
    # "He" is most often the last man named, and still more often the last to act.
    origin = np.where(tags >= 0, np.minimum(tags, first), first)
    for mentions in (told, subjects):
        gaps = np.full((quotes, people), 1e5, np.float32)
        for who in np.unique(tokens.named[mentions]):
            own = np.r_[-1e5, mentions[tokens.named[mentions] == who]]
            gaps[:, who] = (origin - own[own.searchsorted(origin) - 1]).clip(max=1e5)
        features.append(2 - np.log1p(gaps) / 5.76)
        alike = gaps + 1e6 * (gender[:, :, None] < 0.4).transpose(1, 2, 0)
        rank = alike.argsort(axis=2, kind="stable").argsort(axis=2) + 9 * (alike >= 1e5)
        features += [
            rank.min(axis=0) == 0,
            rank.min(axis=0) == 1,
            gaps == gaps.min(axis=1, keepdims=True),
        ]
    features += [gender[:, 0], gender[:, 1]]
    stacked = np.stack(
        [np.broadcast_to(f, (quotes, people)).astype(np.float32) for f in features], -1
    )
    active = 4 * tag + np.minimum(narrated, 2) + 2 * called + 0.3 * talked_of
    scene = (
        active + 0.004 * sum(decayed(active, 0.97)) + 0.02 * active.mean(axis=0) + 0.5 * narrator
    )
    return stacked, scene.astype(np.float32)


def _is_subject(tokens: Tokens, i: int) -> bool:
    after = "".join(tokens.words[i + 1 : i + 2])
    opens = tokens.words[i - 1] in (".", "<p>", '"', ";", "but", "when", "then")
    verb = after.endswith("ed") or after in ("was", "had", "would", "could", "did")
    return opens or verb or not lexicon.SPEECH_VERBS.isdisjoint((after, tokens.words[i - 1]))
