"""Everything that the network may know of a book: its text, its quote spans and its cast."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfVectorizer

from fictional_voices.attribution.arrays import Codes, Flags, MentionIds, PersonIds, States
from fictional_voices.attribution.cast.matching import match_names, namesakes
from fictional_voices.attribution.cast.narrators import narrators
from fictional_voices.attribution.cast.reference import genders, resolve
from fictional_voices.attribution.learned.table import Table
from fictional_voices.attribution.mentions.mention import FIRST_PERSON, KINDS, NAME
from fictional_voices.attribution.quotes.dialogue import Dialogue
from fictional_voices.attribution.quotes.links import RANK, ZONE, ZONES
from fictional_voices.attribution.speakers.presence import People, presence
from fictional_voices.attribution.text.words import PARAGRAPH
from fictional_voices.fiction.book import quote_text
from fictional_voices.fiction.character import Character
from fictional_voices.fiction.language import mend_apostrophes
from fictional_voices.vectors import Vectors

_STEPS = 8
PLACES = dict.fromkeys(("rank", "words away", "sentences away", "tag"), len(ZONES) * _STEPS)


@dataclass(frozen=True)
class Features:
    """People are the cast, then one more who stands for anyone else."""

    layout: Table  # [quotes]
    cells: Table  # [quotes, people]
    scene: Vectors  # [quotes, people]
    links: MentionIds  # [quotes, slots]
    places: Codes  # [quotes, slots, PLACES]: how each link stands to its quote
    states: States  # [mentions]
    mentions: Table  # [mentions]
    named: PersonIds  # [mentions]
    refers: Vectors  # [mentions, people]
    namesakes: Flags  # [mentions, people]
    unnamed_gender: Vectors  # [mentions, 2]; 0 for a name
    gender: Vectors  # [people, 2]
    tag_words: Codes  # [quotes]: what its tag calls the speaker, if not by name
    word_weights: csr_array  # [quotes, n]: TF-IDF of each quote's words and pairs of words


def extract(dialogue: Dialogue, cast: list[Character]) -> Features:
    mentions, links, tag = dialogue.mentions, dialogue.links, dialogue.tag
    named = match_names(dialogue, cast)
    gender = np.r_[genders(dialogue, named, cast), [[0.5, 0.5]]].astype(np.float32)
    refers, tellers = resolve(dialogue, named, gender), narrators(dialogue, named, cast)
    says_i = np.flatnonzero((mentions.kind == FIRST_PERSON) & dialogue.told)
    refers[says_i, tellers[dialogue.chapter[says_i]]] = 1
    others = namesakes(dialogue, named, cast)[mentions.form_ids]
    cells, scene = presence(
        dialogue, People(named, others, refers, gender, tellers[dialogue.quote_chapter])
    )

    steps = [RANK, 1.3 * np.log2(1 + links.words), links.sentences, dialogue.tags * (_STEPS - 0.01)]
    places = [
        (i * len(ZONES) + ZONE) * _STEPS + step.astype(np.int16).clip(0, _STEPS - 1)
        for i, step in enumerate(np.broadcast_arrays(*steps))
    ]
    about = {
        "kind": np.eye(len(KINDS))[mentions.kind],
        "person": mentions.person,
        "call": dialogue.calls,
        "in the cast": named >= 0,
        "possessive": mentions.beside(1, {"'s"}),
        "sureness": refers[:, :-1].max(axis=1, initial=0),
    }
    said = [quote_text(mentions.words.text, quote) for quote in dialogue.quotes]
    vectoriser = TfidfVectorizer(
        token_pattern=r"[\w']+|[^\w\s]+|^", ngram_range=(1, 2), sublinear_tf=True, dtype=np.float32
    )
    unnamed = (mentions.kind != NAME) & (mentions.kind != FIRST_PERSON)
    return Features(
        layout=_layout(dialogue, said),
        cells=cells,
        scene=scene,
        links=links.mention,
        places=np.stack(places, axis=-1).astype(np.int16),
        states=mentions.states,
        mentions=Table.of(about, len(mentions)),
        named=np.where((named < 0) & (mentions.kind == NAME), len(cast), named),
        refers=refers.astype(np.float16),
        namesakes=others,
        unnamed_gender=mentions.gender[:, :2] * unnamed[:, None],
        gender=gender,
        tag_words=np.r_[np.where(unnamed, mentions.form_ids, -1), -1][tag],
        word_weights=csr_array(vectoriser.fit_transform(mend_apostrophes(said))),
    )


def _layout(dialogue: Dialogue, said: list[str]) -> Table:
    """How each quote stands to the one before it and the one after."""
    words, first, after = dialogue.mentions.words, dialogue.links.first, dialogue.links.after

    def is_at(places: np.ndarray, *forms: str) -> np.ndarray:
        return np.asarray(np.r_[words.among(forms), [PARAGRAPH in forms] * 2][places])

    gap = np.r_[1000, first[1:] - after[:-1]].clip(0)
    opening, closing = words.paragraph.take([first, after - 1], mode="clip")
    breaks = np.r_[9, opening[1:] - closing[:-1]]
    behind = {
        "gap": np.log1p(gap) / 3,
        "no gap": gap <= 3,
        "paragraphs": np.eye(4)[breaks.clip(0, 3)],
        "new chapter": np.r_[True, np.diff(dialogue.quote_chapter) != 0],
        "runs on": dialogue.runs_on,
    }
    features = {
        **{f"{name} behind": values for name, values in behind.items()},
        **{f"{name} ahead": np.roll(values, -1, axis=0) for name, values in behind.items()},
        "length": np.log1p((after - first).clip(0)) / 3,
        "opens a paragraph": is_at(first - 2, PARAGRAPH),
        "ends a paragraph": is_at(after + 1, PARAGRAPH),
        "has a tag": dialogue.tags.sum(axis=1),
        "has a question": ["?" in text for text in said],
        "ends in a question": is_at(after - 1, "?"),
        "is cut short": is_at(after - 1, "--", "..."),
        "has no capital": ~words.capital.take(first, mode="clip"),
    }
    return Table.of(features, len(first))
