"""Everything that the character report says about one work, as tables."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from fictional_voices.characters.distinctiveness import Estimate, distinctiveness
from fictional_voices.characters.evidence import Evidence, Records
from fictional_voices.characters.groups import Voices
from fictional_voices.characters.habits import Habits
from fictional_voices.characters.likeness import likeness, map_positions
from fictional_voices.characters.speech import WORDS, Speech
from fictional_voices.fiction.traits import GENDER, Traits, traits_of
from fictional_voices.vectors import Rows, Values, Vectors

MOST_COMPARED = 24  # a larger matrix cannot be read
VIEWS = ("characters", "likeness", "map", "words", "lines", "addresses", "presence", "changes")
_MOST_IN_GROUPS, _MOST_FOLLOWED = 200, 8


@dataclass(frozen=True)
class Profile:
    work: str
    title: str
    encoder: str
    chapters: dict[int, str]  # the labels of those with speech, in order
    notes: list[str]
    unconfirmed: int  # quotes whose speaker is predicted
    has_confidence: bool
    views: dict[str, Records]  # the rows behind each of VIEWS
    judged: dict[str, Rows]  # their lines that are not in doubt
    voices: Voices


def profile_work(quotes: pl.DataFrame, vectors: Vectors, encoder: str) -> Profile:
    speech, random = Speech.of(quotes, vectors), np.random.default_rng(0)
    scores = distinctiveness(speech, random) if len(speech.talkers) > 1 else ()
    figures = {name: found for name, found in zip(speech.talkers, scores, strict=False) if found}
    judged = list(figures) if len(figures) > 1 else []
    compared, traits = judged[:_MOST_IN_GROUPS], traits_of(quotes, "name")
    matrix = likeness(speech, [speech.people[name] for name in compared]) if judged else np.eye(0)
    evidence = Evidence(quotes, speech)
    views = {
        "characters": _characters(quotes, speech, figures, traits),
        **_compare(judged[:MOST_COMPARED], matrix[:MOST_COMPARED, :MOST_COMPARED]),
        "words": evidence.words(),
        "lines": evidence.lines(judged, MOST_COMPARED),
        "addresses": evidence.addresses(),
        "presence": _presence(quotes),
        "changes": evidence.changes(judged[:_MOST_FOLLOWED], random),
    }
    about = quotes.row(0, named=True)
    return Profile(
        work=about["work"],
        title=about["title"],
        encoder=encoder,
        chapters=dict(quotes["chapter", "chapter_label"].sort("chapter").rows()),
        notes=(about["notes"] or "").splitlines(),
        unconfirmed=int(quotes["predicted"].sum()),
        has_confidence=bool(quotes["confidence"].count()),
        views=views,
        judged={name: rows for name in judged if len(rows := speech.surely(speech.people[name]))},
        voices=Voices([traits[n] for n in compared], matrix, list(map(evidence.uses, compared))),
    )


def _characters(
    quotes: pl.DataFrame, speech: Speech, figures: dict[str, Estimate], traits: dict[str, Traits]
) -> Records:
    cast = (
        quotes.with_row_index("rows")
        .group_by("name", maintain_order=True)
        .agg(
            "rows",
            quotes=pl.len(),
            words=WORDS.sum(),
            chapters=pl.col("chapter").n_unique(),
        )
        .sort("quotes", descending=True, maintain_order=True)
    )
    habits = Habits(quotes["text"].to_list(), speech.weights)
    found = []
    for row in cast.iter_rows(named=True):
        name, rows = row.pop("name"), np.array(row.pop("rows"))
        mean, low, high = figures.get(name, (None, None, None))
        verdict = _verdict(name in speech.people, low)
        row |= {"distinctiveness": mean, "low": low, "high": high, "verdict": verdict}
        is_short = verdict == "too little speech"
        row["lacks"] = (speech.shortfall(name) or "rivals") if is_short else None
        row = {"character": name, **row, **habits.of(rows), GENDER: traits[name].get(GENDER)}
        # A user's column may have the name of one of ours.
        others = ((key, cell) for key, cell in traits[name].items() if key != GENDER)
        own = {f"cast_{key}" if key in (*row, "work") else key: cell for key, cell in others}
        found.append(row | own)
    return found


def _verdict(character: bool, low: float | None) -> str:
    if not character:
        return "not a character"
    if low is None:
        return "too little speech"
    return "distinct" if low > 0.5 else "too close to call"


def _presence(quotes: pl.DataFrame) -> Records:
    return (
        quotes.filter("character")
        .group_by(character="name", number=pl.col("chapter"), maintain_order=True)
        .agg(
            chapter=pl.col("chapter_label").first(),
            quotes=pl.len(),
            words=WORDS.sum(),
        )
        .to_dicts()
    )


def _compare(names: list[str], matrix: Values) -> dict[str, Records]:
    places = zip(names, map_positions(matrix), strict=True) if names else ()
    return {
        "likeness": [
            {"character": a, "other": b, "likeness": float(matrix[i, j])}
            for i, a in enumerate(names)
            for j, b in enumerate(names)
        ],
        "map": [{"character": name, "x": float(x), "y": float(y)} for name, (x, y) in places],
    }
