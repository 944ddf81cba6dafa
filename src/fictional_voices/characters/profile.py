"""Everything that the character report says about one work, as tables."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import polars as pl

from fictional_voices.characters.distinctiveness import Estimate, distinctiveness
from fictional_voices.characters.halves import FEWEST_QUOTES, split
from fictional_voices.characters.likeness import likeness, map_positions
from fictional_voices.characters.lines import telling_lines, voice_scores
from fictional_voices.characters.words import Vocabulary
from fictional_voices.vectors import Rows, Values, Vectors

MOST_COMPARED = 24  # a larger matrix cannot be read
VIEWS = ("characters", "likeness", "map", "words", "lines")

Records = list[dict[str, Any]]


@dataclass(frozen=True)
class Profile:
    work: str
    title: str
    encoder: str
    chapters: int
    notes: list[str]
    predicted: bool
    views: dict[str, Records]  # the rows behind each of VIEWS


def profile_work(quotes: pl.DataFrame, vectors: Vectors, encoder: str) -> Profile:
    cast = (
        quotes.with_row_index("rows")
        .group_by("name", maintain_order=True)
        .agg(
            "rows",
            pl.col("character").all(),
            quotes=pl.len(),
            words=pl.col("text").str.count_matches(r"\S+").sum(),
            chapters=pl.col("chapter").n_unique(),
        )
        .sort("quotes", descending=True, maintain_order=True)
    )
    people = {
        name: np.array(rows) for name, rows in cast.filter("character")["name", "rows"].rows()
    }
    views, figures = _judge(quotes, vectors, people)
    for row in cast.drop("rows").iter_rows(named=True):
        mean, low, high = figures.get(row["name"], (None, None, None))
        verdict = _verdict(row.pop("character"), low)
        measured = {"distinctiveness": mean, "low": low, "high": high, "verdict": verdict}
        views["characters"].append({"character": row.pop("name"), **row, **measured})
    about = quotes.row(0, named=True)
    notes = (about["notes"] or "").splitlines()
    return Profile(
        about["work"], about["title"], encoder, about["chapters"], notes, about["predicted"], views
    )


def _verdict(character: bool, low: float | None) -> str:
    if not character:
        return "not a character"
    if low is None:
        return "too little speech"
    return "distinct" if low > 0.5 else "too close to call"


def _judge(
    quotes: pl.DataFrame, vectors: Vectors, people: dict[str, Rows]
) -> tuple[dict[str, Records], dict[str, Estimate]]:
    views: dict[str, Records] = {view: [] for view in VIEWS}
    talkers = {name: rows for name, rows in people.items() if len(rows) >= FEWEST_QUOTES}
    if len(talkers) < 2:
        return views, {}
    chapter_of = np.unique(quotes["chapter"], return_inverse=True)[1]
    speakers, random = list(talkers.values()), np.random.default_rng(0)
    halves = split(vectors, speakers, chapter_of, random)
    figures = {
        name: found
        for who, name in enumerate(talkers)
        if (found := distinctiveness(who, speakers, vectors, chapter_of, halves, random))
    }

    texts = quotes["text"].to_list()
    vocabulary = Vocabulary(texts)
    for name, rows in talkers.items():
        views["words"] += [{"character": name, **asdict(p)} for p in vocabulary.distinctive(rows)]
    if len(names := list(figures)) > 1:
        shown = [list(talkers).index(name) for name in names[:MOST_COMPARED]]
        views |= _compare(names[:MOST_COMPARED], likeness(halves, shown, vectors))
        scores = voice_scores(vectors, [people[name] for name in names], chapter_of)
        views["lines"] = [
            {
                "character": name,
                "kind": line.kind,
                "chapter": quotes["chapter_label"][line.row],
                "margin": line.margin,
                "nearest_other": names[line.nearest_other],
                "text": texts[line.row],
            }
            for speaker, name in enumerate(names)
            for line in telling_lines(scores, speaker, people[name], texts)
        ]
    return views, figures


def _compare(names: list[str], matrix: Values) -> dict[str, Records]:
    return {
        "likeness": [
            {"character": a, "other": b, "likeness": float(matrix[i, j])}
            for i, a in enumerate(names)
            for j, b in enumerate(names)
        ],
        "map": [
            {"character": name, "x": float(x), "y": float(y)}
            for name, (x, y) in zip(names, map_positions(matrix), strict=True)
        ],
    }
