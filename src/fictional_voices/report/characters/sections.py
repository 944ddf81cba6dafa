"""One work's part of the page: as much of its tables as a reader can take in."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, Self

from fictional_voices.characters.evidence import Records
from fictional_voices.characters.profile import Profile
from fictional_voices.characters.speech import FEWEST_CHAPTERS, FEWEST_QUOTES, FEWEST_WORDS
from fictional_voices.report.characters import findings
from fictional_voices.report.characters.figures import Figures
from fictional_voices.report.characters.wording import counted

_MOST_PEOPLE, _FEWEST_PEOPLE = 20, 6
_LACKS = {
    "words": f"fewer than {FEWEST_WORDS} words",
    "chapters": f"they speak in fewer than {FEWEST_CHAPTERS} chapters or scenes",
    "quotes": f"fewer than {FEWEST_QUOTES} lines",
    "rivals": "too little to compare them with",
}


@dataclass(frozen=True)
class Section:
    profile: Profile
    title: str
    findings: list[str]
    figures: dict[str, Any]
    habits: Records
    unjudged: dict[str, list[str]]
    people: dict[str, dict[str, Records]]  # each one's words, lines and addresses
    has_book: bool  # a page of the text is beside the report, for its lines to link to

    @classmethod
    def of(cls, profile: Profile, title: str, figures: Figures, has_book: bool) -> Self:
        speaking = findings.speaking(profile)
        talkers = sum(row["words"] >= FEWEST_WORDS for row in speaking)
        main = speaking[: min(max(talkers, _FEWEST_PEOPLE), _MOST_PEOPLE)]
        people = {row["character"]: defaultdict[str, Records](list) for row in main}
        for view in ("words", "lines", "addresses"):
            for row in (row for row in profile.views[view] if row["character"] in people):
                people[row["character"]][view].append(row)
        measured = [
            r for r in main if r["words"] >= findings.FEWEST_FOR_HABITS and r["word_length"]
        ]
        return cls(
            profile,
            title,
            list(findings.of_work(profile)),
            figures.of_work(profile),
            measured,
            _unjudged(speaking),
            {name: views for name, views in people.items() if views["words"] or views["lines"]},
            has_book,
        )


def _unjudged(speaking: Records) -> dict[str, list[str]]:
    """By what they lack, so that a reader sees why someone with fewer words is judged."""
    found = defaultdict(list)
    for row in (row for row in speaking if row["low"] is None):
        found[_LACKS[row["lacks"]]].append(f"{row['character']} ({counted(row['words'], 'word')})")
    return found
