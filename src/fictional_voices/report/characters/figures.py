"""The report's figures: SVG as wide as a phone, the same in the page and in their files."""

import re
from collections.abc import Mapping
from itertools import count
from typing import Any

from markupsafe import Markup

from fictional_voices.characters.evidence import Records
from fictional_voices.characters.profile import Profile
from fictional_voices.report.characters import wording
from fictional_voices.report.characters.findings import MOST_IN_MATRIX, ranked
from fictional_voices.report.characters.labels import fitted, lay_out
from fictional_voices.report.page import render
from fictional_voices.storage.xml_text import legal_in_xml

SIGNATURE = "<metadata>fictional-voices</metadata>"
_MOST_RANKED, _MOST_ON_MAP, _MAP = 30, 16, (360, 300)


class Figures:
    def __init__(self) -> None:
        self.files: dict[str, str] = {}

    def of_work(self, profile: Profile) -> dict[str, Any]:
        found, views, judged = dict[str, Any](), profile.views, ranked(profile)
        stem = "-".join(re.findall(r"[^\W_]+", profile.work.lower()))[:50]
        if judged:
            blocks = {"Distinct": "distinct", "Too close to call": "too close to call"}
            rows = [row | {"name": row["character"]} for row in judged[:_MOST_RANKED]]
            parts = {h: [row for row in rows if row["verdict"] == v] for h, v in blocks.items()}
            found["ranking"] = self._draw("ranking", f"{stem}-distinct", blocks=parts)
            found["unranked"] = len(judged) - len(rows)
        if len(views["map"]) > 2:
            names = [row["character"] for row in views["map"][:MOST_IN_MATRIX]]
            cells = {(r["character"], r["other"]): r["likeness"] for r in views["likeness"]}
            matrix = [[cells[a, b] for b in names] for a in names]
            found["matrix"] = self._draw("matrix", f"{stem}-likeness", names=names, matrix=matrix)
            labels, height = lay_out(views["map"][:_MOST_ON_MAP], _MAP)
            found["map"] = self._draw("map", f"{stem}-map", labels=labels, size=(_MAP[0], height))
        if views["changes"]:
            words = {(r["character"], r["number"]): r["words"] for r in views["presence"]}
            rows = [
                row | {"words": [words.get((row["character"], n), 0) for n in profile.chapters]}
                for row in views["changes"]
            ]
            chapters = list(profile.chapters.values())
            found["presence"] = self._draw(
                "presence", f"{stem}-presence", rows=rows, chapters=chapters
            )
        return found

    def works(self, rows: Records, titles: Mapping[str, str]) -> Markup | None:
        named = [row | {"name": titles[row["work"]], "verdict": "distinct"} for row in rows]
        return self._draw("ranking", "works", blocks={"": named}) if len(rows) > 1 else None

    def _draw(self, template: str, stem: str, **values: object) -> Markup:
        svg = render(
            f"characters/{template}.svg",
            fitted=fitted,
            say=wording,
            signature=Markup(SIGNATURE),
            **values,
        )
        names = (f"{stem}{f'-{n}' * (n > 1)}.svg" for n in count(1))
        self.files[next(n for n in names if n not in self.files)] = svg = legal_in_xml(svg)
        return Markup(svg)
