"""Fitting names into a figure, whose font is the reader's."""

import unicodedata
from typing import Any

from fictional_voices.characters.evidence import Records

_FONT, _LINE = 11, 13


def width(text: str) -> float:
    """No less than in the widest of the usual fonts."""
    wide = sum(unicodedata.east_asian_width(c) in "WF" or c in "WMmw@%" for c in text)
    narrow = sum(c in "iljtfrI .,'’()" for c in text)
    return _FONT * (
        0.64 * len(text) + 0.38 * wide - 0.26 * narrow + 0.08 * sum(map(str.isupper, text))
    )


def fitted(text: str, room: float) -> str:
    """Shortened in the middle, since names that begin alike end differently."""
    cuts = (
        text[: n - n // 3] + "…" + text[len(text) - n // 3 :]
        for n in range(min(len(text), 60), 0, -1)
    )
    return text if width(text) <= room else next((cut for cut in cuts if width(cut) <= room), "…")


def lay_out(places: Records, size: tuple[int, int]) -> tuple[list[dict[str, Any]], int]:
    """Dots to one scale on both axes, each with a label that covers no other; and the height."""
    xs, ys = [p["x"] for p in places], [p["y"] for p in places]
    across, down = max(max(xs) - min(xs), 1e-9), max(max(ys) - min(ys), 1e-9)
    scale = min((size[0] - 60) / across, (size[1] - 50) / down)
    size = size[0], min(size[1], round(max(down * scale + 70, 1.2 * _LINE * len(places))))
    dots = [
        (
            size[0] / 2 + (x - min(xs) - across / 2) * scale,
            size[1] / 2 + (y - min(ys) - down / 2) * scale,
        )
        for x, y in zip(xs, ys, strict=True)
    ]
    taken = [(x - 4, x + 4, y) for x, y in dots]
    labels = []
    for place, (x, y) in zip(places, dots, strict=True):
        length = width(name := fitted(place["character"], size[0] / 2 - 15))
        spots = [
            (left, y + step * _LINE / 2)
            for step in sorted(range(-16, 17), key=abs)
            for left in (x + 7, x - 7 - length)
            if 2 <= left <= size[0] - 2 - length and 8 <= y + step * _LINE / 2 <= size[1] - 8
        ]
        left, level = min(
            spots,
            key=lambda s: sum(
                s[0] < b and a < s[0] + length and abs(s[1] - c) < _LINE - 1 for a, b, c in taken
            ),
        )
        taken.append((left, left + length, level))
        anchor, edge = ("start", left) if left > x else ("end", left + length)
        labels.append(
            {"name": name, "x": x, "y": y, "anchor": anchor, "edge": edge, "level": level}
        )
    return labels, size[1]
