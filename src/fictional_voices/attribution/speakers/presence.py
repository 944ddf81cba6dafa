"""Who is about: what the text says of each character, near each quote and in the whole book."""

from dataclasses import dataclass

import numpy as np
from scipy.signal import lfilter
from scipy.sparse import csr_array

from fictional_voices.attribution.arrays import Flags, PersonIds, QuoteIds
from fictional_voices.attribution.learned.table import Table
from fictional_voices.attribution.mentions.mention import FIRST_PERSON, NAME
from fictional_voices.attribution.quotes.dialogue import Dialogue
from fictional_voices.vectors import Vectors


@dataclass(frozen=True)
class People:
    """The cast, and then anyone else, as the text refers to them."""

    named: PersonIds  # [mentions]: by an alias
    namesakes: Flags  # [mentions, people]: the others whom a name fits
    refers: Vectors  # [mentions, people]: by a chain of antecedents, or as "I"
    gender: Vectors  # [people, 2]
    narrator: PersonIds  # [quotes]


def presence(dialogue: Dialogue, people: People) -> tuple[Table, Vectors]:
    """[quotes, people] features, and one measure of being in the scene."""
    mentions, links, told = dialogue.mentions, dialogue.links, dialogue.told
    quotes, count = len(links.first), len(people.gender)
    known = np.flatnonzero(people.named >= 0)
    aliases = csr_array(
        (np.ones(len(known), "f4"), (known, people.named[known])), people.refers.shape
    )
    nearest = np.where(told, links.first.searchsorted(mentions.head, "right") - 1, links.holder)
    # Narration goes with the quote before it, unless it is in the next one's paragraph or chapter.
    following = (nearest + 1).clip(max=quotes - 1)
    paragraph = mentions.words.paragraph
    leads_in = paragraph[mentions.head] == paragraph.take(links.first[following], mode="clip")
    moved = told & (
        leads_in | (dialogue.chapter != dialogue.quote_chapter[nearest]) | (nearest < 0)
    )
    nearest = np.where(moved, following, nearest)

    def by_quote(weights: np.ndarray) -> csr_array:
        places = nearest, np.arange(len(mentions))
        return csr_array((weights.astype("f4"), places), (quotes, len(mentions)))

    rows, slots = np.nonzero(dialogue.tags > 0.01)
    tags = csr_array(
        (dialogue.tags[rows, slots], (rows, links.mention[rows, slots])), (quotes, len(mentions))
    )
    is_name = mentions.kind == NAME
    tables = {
        "tagged": (tags @ aliases).toarray(),
        "tagged by a pronoun": tags @ people.refers,
        "narrated": (by_quote(told) @ aliases).toarray(),
        "referred to": by_quote(told & (mentions.kind != FIRST_PERSON)) @ people.refers,
        "called": (by_quote(dialogue.calls) @ aliases).toarray(),
        "talked of": (by_quote(~told * (1 - dialogue.calls)) @ aliases).toarray(),
    }
    namesake = (by_quote(told + dialogue.calls) + 3 * tags) @ people.namesakes.astype("f4")
    features: dict[str, np.ndarray] = {
        "a namesake nearby": np.log1p(sum(_faded(namesake, 0.9))) / 2
    }
    for how, table in tables.items():
        before, after = _faded(table, 0.85)
        in_chapter = _by_group(table, dialogue.quote_chapter)
        found = {
            "here": table.clip(max=2),
            "just before": np.log1p(before),
            "just after": np.log1p(after),
            "in this scene": np.log1p(sum(_faded(table, 0.97))) / 2,
            "in this chapter": np.log1p(in_chapter) / 3,
            "in the book": np.sqrt(table.sum(axis=0) / (1 + table.sum(axis=0).max())),
        }
        features |= {f"{how} {where}": values.astype("f2") for where, values in found.items()}
    speech = (~dialogue.runs_on).cumsum()
    in_speech = _by_group(tables["tagged"] + tables["tagged by a pronoun"], speech).clip(max=2)
    features["tagged in this speech"] = in_speech
    gaps = _words_since(dialogue, people.named, told, count)
    narrator = people.narrator[:, None] == np.arange(count)
    uses = aliases.sum(axis=0)
    features |= {
        "how lately narrated": 2 - np.log1p(gaps) / 5.76,
        "last to be narrated": gaps == gaps.min(axis=1, keepdims=True),
        "narrator": narrator,
        "male": people.gender[:, 0],
        "female": people.gender[:, 1],
        "has no name": (aliases.T @ is_name.astype("f4") == 0) & (uses > 0),
        "anyone else": np.arange(count) == count - 1,
    }
    tagged, by_pronoun, narrated, _, called, talked_of = tables.values()
    active = (
        4 * tagged
        + 3 * by_pronoun
        + narrated.clip(max=2)
        + 2 * called
        + 0.3 * talked_of
        + 0.3 * namesake
    )
    scene = active + 0.004 * sum(_faded(active, 0.97)) + 0.02 * active.mean(axis=0) + narrator / 2
    scene += in_speech
    scene[:, -1] = 1e6
    return Table.of(features, quotes, count, dtype="f2"), scene.astype(np.float32)


def is_absent(cells: Table) -> Flags:
    """[quotes, people]: the chapter has no word of them."""
    signs = [f"{how} in this chapter" for how in ("narrated", "called", "talked of")]
    return np.asarray(sum(cells[name] for name in (*signs, "narrator", "anyone else")) < 0.05)


def _faded(counts: np.ndarray, rate: float) -> tuple[np.ndarray, np.ndarray]:
    """The counts at earlier quotes, and at later ones, fading with distance."""
    before, after = (lfilter([0, rate], [1, -rate], c, axis=0) for c in (counts, counts[::-1]))
    return before.astype("f4"), after[::-1].astype("f4")


def _by_group(counts: np.ndarray, group: QuoteIds) -> np.ndarray:
    _, firsts, own = np.unique(group, return_index=True, return_inverse=True)
    return np.asarray(np.add.reduceat(counts, firsts)[own])


def _words_since(dialogue: Dialogue, named: PersonIds, among: Flags, people: int) -> Vectors:
    first, gaps = dialogue.links.first, np.full((len(dialogue.quotes), people), 1e5, np.float32)
    for who in np.unique(named[among & (named >= 0)]):
        own = np.r_[-1e5, dialogue.mentions.head[among & (named == who)]]
        gaps[:, who] = (first - own[own.searchsorted(first) - 1]).clip(max=1e5)
    return gaps
