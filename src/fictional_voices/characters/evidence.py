"""A work's tables of words and lines, which quote it."""

from collections import Counter
from dataclasses import asdict
from typing import Any

import numpy as np
import polars as pl

from fictional_voices.characters.addresses import Addresses
from fictional_voices.characters.change import voice_change
from fictional_voices.characters.groups import LEVEL
from fictional_voices.characters.lines import telling_lines
from fictional_voices.characters.speech import Speech
from fictional_voices.characters.words import Vocabulary
from fictional_voices.fiction.character import Character

_TELLING_WORDS = 4
Records = list[dict[str, Any]]


class Evidence:
    """Lines whose speaker is in doubt are left out of it."""

    def __init__(self, quotes: pl.DataFrame, speech: Speech) -> None:
        self._speech, self._texts = speech, quotes["text"].to_list()
        self._rows = quotes.select(
            "name",
            "chapter",
            "chapter_label",
            "start",
            "passage",
            "predicted",
            verbatim=pl.coalesce("verbatim", "text"),
        ).to_dicts()
        cast = quotes.filter("character").unique("name", maintain_order=True)
        people = [
            Character(name, (speaker, *filter(None, (aliases or "").split(";"))), gender or "")
            for name, speaker, aliases, gender in cast[
                "name", "speaker", "aliases", "gender"
            ].rows()
        ]
        self._addresses = Addresses(self._texts, people)
        self._sure = {name: speech.surely(rows) for name, rows in speech.people.items()}
        everyone = speech.surely(np.arange(len(quotes)))
        self._vocabulary = Vocabulary(self._addresses.nameless, everyone)

    def uses(self, name: str) -> Counter[str]:
        return self._vocabulary.words(self._sure[name])

    def words(self) -> Records:
        found = []
        for name, rows in self._sure.items():
            for phrase in map(asdict, self._vocabulary.distinctive(rows)):
                example = self._rows[phrase.pop("row")]
                quoted = {"example": example["verbatim"], "chapter": example["chapter_label"]}
                found.append({"character": name, **phrase, **quoted})
        return found

    def addresses(self) -> Records:
        return [
            {"character": name, "addressee": who, "times": times, "as": "; ".join(forms)}
            for name, rows in self._sure.items()
            for who, times, forms in self._addresses.of(name, rows)
        ]

    def lines(self, names: list[str], rivals: int) -> Records:
        speakers = [self._speech.people[name] for name in names]
        found = telling_lines(self._speech, speakers, rivals, self._texts) if names else ()
        return [
            {
                "character": name,
                "kind": line.kind,
                "chapter": self._rows[line.row]["chapter_label"],
                "margin": line.margin,
                "nearest_other": names[line.nearest_other],
                "text": self._rows[line.row]["verbatim"],
                "start": self._rows[line.row]["start"],
                "predicted": self._rows[line.row]["predicted"],
                "context": self._context(line.row),
            }
            for name, lines in zip(names, found, strict=True)
            for line in lines
        ]

    def _context(self, row: int) -> str:
        """Its passage in the book; or, in a play or a table, the speeches beside it."""
        own = self._rows[row]
        near = (r for r in self._rows[max(row - 1, 0) : row + 2] if r["chapter"] == own["chapter"])
        return str(own["passage"] or "\n".join(f"{r['name']}: {r['verbatim']}" for r in near))

    def changes(self, names: list[str], random: np.random.Generator) -> Records:
        found = []
        for name in names:
            row = dict.fromkeys(("p", "from_chapter", "words_before", "words_after"))
            row = {"character": name, "verdict": "too few chapters", **row}
            if change := voice_change(self._speech, name, random):
                row |= {
                    "verdict": "changes" if change.p <= LEVEL else "no clear change",
                    "p": change.p,
                }
            if change and change.p <= LEVEL:
                own, chapter_of = self._sure[name], self._speech.chapter_of
                is_late = chapter_of[own] >= chapter_of[change.row]
                row["from_chapter"] = self._rows[change.row]["chapter_label"]
                for column, rows in ("words_before", own[~is_late]), ("words_after", own[is_late]):
                    telling = self._vocabulary.distinctive(rows, own)[:_TELLING_WORDS]
                    row[column] = "; ".join(phrase.phrase for phrase in telling)
            found.append(row)
        return found
