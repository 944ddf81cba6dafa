"""What the character report says of all its works together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np
import polars as pl

from fictional_voices.characters.across import OneSpace, likeness_across
from fictional_voices.characters.evidence import Records
from fictional_voices.characters.groups import LEVEL, GroupTest, group_tests
from fictional_voices.characters.profile import Profile
from fictional_voices.fiction.quote_table import works

SHELF_VIEWS = ("works", "across", "groups", "group_words")
MAIN_CHARACTERS = 5  # of a work, so that a large cast of small parts does not decide


@dataclass(frozen=True)
class Shelf:
    profiles: Sequence[Profile]
    views: dict[str, Records]  # the rows behind each of SHELF_VIEWS
    group_sizes: dict[str, dict[str, int]]  # by column


def compare_works(
    profiles: Sequence[Profile], quotes: pl.DataFrame, spaces: Mapping[str, OneSpace]
) -> Shelf:
    """`spaces` go by encoder. Only works that share one are compared."""
    parts = works(quotes.select("work", "text"))
    views: dict[str, Records] = {"works": _works(profiles), "across": []}
    for encoder, space in spaces.items():
        voices = {p.work: p.judged for p in profiles if p.encoder == encoder}
        views["across"] += likeness_across(parts, voices, space)
    tests = [("", test) for test in group_tests([p.voices for p in profiles])]
    if len(profiles) > 1:
        tests += [(p.work, t) for p in profiles for t in group_tests([p.voices])]
    views["groups"] = [_group_row(work, test) for work, test in tests]
    views["group_words"] = [
        {"column": test.column, **word} for work, test in tests if not work for word in test.words
    ]
    return Shelf(profiles, views, {test.column: test.sizes for work, test in tests if not work})


def _works(profiles: Sequence[Profile]) -> Records:
    rows: Records = []
    for profile in profiles:
        judged = [row for row in profile.views["characters"] if row["low"] is not None]
        if len(main := sorted(judged, key=lambda row: -row["words"])[:MAIN_CHARACTERS]) > 1:
            mean = fmean(row["distinctiveness"] for row in main)
            margins = [
                max(r["high"] - r["distinctiveness"], r["distinctiveness"] - r["low"]) for r in main
            ]
            # They are each other's rivals, so two characters' errors count as one.
            margin = float(np.linalg.norm(margins)) * 2**0.5 / len(main)
            rows.append(
                {"work": profile.work, "title": profile.title, "encoder": profile.encoder}
                | {"characters": len(main), "distinctiveness": mean}
                | {"low": max(mean - margin, 0), "high": min(mean + margin, 1)}
            )
    return sorted(rows, key=lambda row: -row["distinctiveness"])


def _group_row(work: str, test: GroupTest) -> dict[str, object]:
    verdict = "differ" if test.p and test.p <= LEVEL else "too close to call"
    return {
        "work": work,
        "column": test.column,
        "groups": "; ".join(f"{name} ({size})" for name, size in test.sizes.items()),
        "p": test.p,
        "verdict": verdict if test.p else "too few characters",
    }
