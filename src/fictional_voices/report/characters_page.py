"""The character report: one page, and the data behind each view as CSV."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl

from fictional_voices.characters import halves
from fictional_voices.characters.profile import VIEWS, Profile, Records
from fictional_voices.report.page import render
from fictional_voices.storage.files import write_text
from fictional_voices.storage.spreadsheet import write_csv

_MAP_WIDTH, _MAP_HEIGHT = 420, 340
_LETTER, _LINE = 6.8, 14  # a label's size, for keeping labels apart


def write_characters(
    profiles: Sequence[Profile],
    folder: Path,
    scores: Records | None = None,
    skipped: Sequence[str] = (),
) -> None:
    for view in VIEWS:
        rows = [{"work": p.work, **row} for p in profiles for row in p.views[view]]
        table = pl.DataFrame(rows or {"work": [], "character": []}, infer_schema_length=None)
        write_csv(folder / "tables" / f"{view}.csv", table)
    page = render(
        "characters.html",
        profiles=profiles,
        scores=scores or [],
        skipped=skipped,
        samples=halves,
        lay_out=_lay_out,
        map_size=(_MAP_WIDTH, _MAP_HEIGHT),
    )
    write_text(folder / "report.html", page)


def _lay_out(places: Records) -> list[dict[str, Any]]:
    """Dots to one scale on both axes, each with a label that covers no other."""
    xs, ys = [p["x"] for p in places], [p["y"] for p in places]
    width, height = max(max(xs) - min(xs), 1e-9), max(max(ys) - min(ys), 1e-9)
    scale = min((_MAP_WIDTH - 70) / width, (_MAP_HEIGHT - 60) / height)
    dots = [
        (
            _MAP_WIDTH / 2 + (x - min(xs) - width / 2) * scale,
            _MAP_HEIGHT / 2 + (y - min(ys) - height / 2) * scale,
        )
        for x, y in zip(xs, ys, strict=True)
    ]
    taken = [(x - 4, x + 4, y) for x, y in dots]
    labels = []
    for place, (x, y) in zip(places, dots, strict=True):
        name = place["character"][:26]
        length = _LETTER * len(name)
        spots = [
            (left, y + step * _LINE / 2)
            for step in sorted(range(-12, 13), key=abs)
            for left in (x + 7, x - 7 - length)
            if 0 <= left <= _MAP_WIDTH - length and 8 <= y + step * _LINE / 2 <= _MAP_HEIGHT - 8
        ]
        left, level = min(
            spots,
            key=lambda s: sum(
                s[0] < b and a < s[0] + length and abs(s[1] - c) < _LINE - 2 for a, b, c in taken
            ),
        )
        taken.append((left, left + length, level))
        anchor, edge = ("start", left) if left > x else ("end", left + length)
        labels.append(
            {"name": name, "x": x, "y": y, "anchor": anchor, "edge": edge, "level": level}
        )
    return labels
