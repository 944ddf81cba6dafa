"""What helps a user to judge a row of the cast: its lines, its names, and whom else it may be."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from textwrap import shorten
from typing import Any

from fictional_voices.attribution.cast.scope import scope_of
from fictional_voices.export.network import LONGEST_PAUSE
from fictional_voices.fiction.book import Span, quote_text
from fictional_voices.fiction.names import name_words
from fictional_voices.review.draft import Draft

_SAMPLES, _DUPLICATES, _CONTEXT = 3, 2, 60


def evidence(draft: Draft, name: str) -> dict[str, Any]:
    row = draft.people[name]
    own = {span: line for span, line in draft.lines.items() if line.speaker == name}
    long = [span for span in own if span[1] - span[0] > 30] or list(own)
    samples = [
        {"at": span[0], "text": shorten(quote_text(draft.text, own[span].parts), 140)}
        for span in long[:: max(1, -(-len(long) // _SAMPLES))]
    ]
    return {"samples": samples, "names": [_uses(draft.text, n) for n in (row.name, *row.aliases)]}


def _uses(text: str, name: str) -> dict[str, Any]:
    bare = scope_of(name)[0]
    initial = f"(?:{re.escape(bare[0].upper())}|{re.escape(bare[0].lower())})"
    rest = r"\s+".join(map(re.escape, bare[1:].split(" ")))
    places: list[Span] = [
        found.span()
        for found in re.finditer(rf"{initial}{rest}(?![^\W_])", text if len(bare) > 1 else "")
        if not text[found.start() - 1 : found.start()].isalnum()
    ]
    start, end = places[0] if places else (0, 0)
    around = quote_text(text, [(max(start - _CONTEXT, 0), end + _CONTEXT)])
    return {"name": name, "uses": len(places), "at": start, "text": around}


def duplicates(draft: Draft) -> dict[str, list[tuple[str, str]]]:
    """For each character, those with more lines who may be the same person, and why."""
    lines = Counter(line.speaker for line in draft.lines.values())
    torn, turns = defaultdict[str, Counter[str]](Counter), Counter[frozenset[str]]()
    for line in draft.lines.values():
        torn[line.speaker].update(name for name, belief in line.likely if belief >= 0.1)
    for said, answer in pairwise(draft.lines.values()):
        is_sure = min(said.confidence, answer.confidence) >= 0.8
        if is_sure and answer.parts[0][0] - said.parts[-1][1] <= LONGEST_PAUSE:
            turns[frozenset((said.speaker, answer.speaker))] += 1
    rows = sorted(draft.people.values(), key=lambda row: -lines[row.name])
    words = {row.name: name_words((row.name, *row.aliases)) for row in rows}
    found = {}
    for rank, row in enumerate(rows):
        name, reasons = row.name, []
        for other in rows[:rank] if lines[name] else ():
            talk = turns[frozenset((name, other.name))] > 1 + lines[name] / 10
            if talk or {row.gender, other.gender} == {"F", "M"}:
                continue
            share = torn[name][other.name] / lines[name]
            if shared := words[name] & words[other.name]:
                reasons.append((1 + share, other.name, f"both are called {min(shared)}"))
            elif share > 0.5 and torn[name][other.name] >= 5:
                why = f"{torn[name][other.name]} of these lines could be theirs"
                reasons.append((share, other.name, why))
        found[name] = [(other, why) for _, other, why in sorted(reasons)[::-1][:_DUPLICATES]]
    return found
