"""Who is about: what the text says of each character, near each quote and in the whole book."""

import numpy as np

from fictional_voices.attribution.arrays import QuoteIds, TokenPlaces
from fictional_voices.attribution.cast.people import decayed, is_addressed
from fictional_voices.attribution.english import lexicon
from fictional_voices.attribution.english.tokens import Tokens
from fictional_voices.vectors import Vectors


def presence(
    tokens: Tokens, first: TokenPlaces, tags: TokenPlaces, gender: Vectors, narrator: Vectors
) -> tuple[Vectors, Vectors]:
    """[quotes, people, features], and one [quotes, people] measure of being in the scene."""
    quotes, people = len(first), len(gender)
    names = np.flatnonzero(tokens.named >= 0)
    told = names[tokens.quote[names] < 0]
    spoken = names[tokens.quote[names] >= 0]
    subjects = told[[_is_subject(tokens, i) for i in told]] if len(told) else told
    addressed = spoken[[is_addressed(tokens, i) for i in spoken]] if len(spoken) else spoken
    tagged = np.flatnonzero((tags >= 0) & (tokens.named[tags] >= 0))

    def counts(mentions: TokenPlaces, at: QuoteIds) -> np.ndarray:
        table = np.zeros((quotes, people), np.float32)
        np.add.at(table, (at.clip(0), tokens.named[mentions]), 1)
        return table

    tables = {
        "tagged": counts(tags[tagged], tagged),
        "narrated": counts(told, first.searchsorted(told) - 1),
        "addressed": counts(addressed, tokens.quote[addressed]),
        "talked of": counts(spoken, tokens.quote[spoken]),
    }
    tag, narrated, called, talked_of = tables.values()
    # The weights know these by their order.
    features = {"tagged here": tag, "addressed here": called.clip(max=1), "narrator": narrator}
    for how, table in tables.items():
        before, after = decayed(table, 0.85)
        features |= {
            f"{how} just before": np.log1p(before),
            f"{how} just after": np.log1p(after),
            f"{how} in this scene": np.log1p(sum(decayed(table, 0.98))) / 2,
            f"{how} in the book": np.sqrt(table.sum(axis=0) / (1 + table.sum(axis=0).max())),
        }
    # "He" is most often the last man named, and still more often the last to act.
    origin = np.where(tags >= 0, np.minimum(tags, first), first)
    for how, mentions in {"named": told, "a subject": subjects}.items():
        gaps = np.full((quotes, people), 1e5, np.float32)
        for who in np.unique(tokens.named[mentions]):
            own = np.r_[-1e5, mentions[tokens.named[mentions] == who]]
            gaps[:, who] = (origin - own[own.searchsorted(origin) - 1]).clip(max=1e5)
        alike = gaps + 1e6 * (gender[:, :, None] < 0.4).transpose(1, 2, 0)
        rank = alike.argsort(axis=2, kind="stable").argsort(axis=2) + 9 * (alike >= 1e5)
        features |= {
            f"how lately {how}": 2 - np.log1p(gaps) / 5.76,
            f"last of their gender to be {how}": rank.min(axis=0) == 0,
            f"last but one of their gender to be {how}": rank.min(axis=0) == 1,
            f"last of all to be {how}": gaps == gaps.min(axis=1, keepdims=True),
        }
    features |= {"male": gender[:, 0], "female": gender[:, 1]}
    stacked = np.stack(
        [np.broadcast_to(f, (quotes, people)).astype(np.float32) for f in features.values()], -1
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
