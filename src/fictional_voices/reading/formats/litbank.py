"""Read LitBank: the opening of a novel, with its quotes, speakers and mentions of people.

Its annotations count the tokens of a tokenised copy. Here they become places in the whole novel.
"""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import polars as pl

from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import Span, paragraphs
from fictional_voices.reading.columns import Columns
from fictional_voices.reading.source import read_text
from fictional_voices.reading.spoken_text import spoken_text
from fictional_voices.reading.text.headings import chapter_starts

_LONGEST_GAP = 3000  # letters that the tokenised copy may leave out between sentences


@dataclass(frozen=True)
class Mention:
    span: Span
    kind: str  # PROP, NOM or PRON
    person: str


@dataclass(frozen=True)
class Opening:
    text: str  # the whole novel
    annotated: Span
    quotes: list[tuple[Span, str]]  # each from its first letter to its last, and its speaker
    mentions: list[Mention]

    def alone(self) -> "Opening":
        """With no more text than the annotated paragraphs."""
        start, end = self.annotated
        kept = [span for span in paragraphs(self.text) if span[0] < end and start < span[1]]

        def moved(span: Span) -> Span:
            return span[0] - kept[0][0], span[1] - kept[0][0]

        return Opening(
            self.text[kept[0][0] : kept[-1][1]],
            moved(self.annotated),
            [(moved(span), speaker) for span, speaker in self.quotes],
            [replace(mention, span=moved(mention.span)) for mention in self.mentions],
        )


def companions(path: Path) -> tuple[Path, Path, Path]:
    """Of quotations/tsv/NAME_brat.ann: its tokens, its mentions, and the whole novel."""
    root, novel = path.resolve().parent.parent.parent, path.stem.removesuffix("_brat")
    mentions = root / "coref" / "tsv" / path.name
    return path.with_suffix(".txt"), mentions, root / "original" / f"{novel}.txt"


def read_litbank(path: Path, columns: Columns) -> list[pl.DataFrame]:
    opening = read_opening(path)
    if not opening.quotes:
        return []
    starts = chapter_starts(opening.text)
    rows = (
        {"chapter": bisect_right(starts, start), "speaker": speaker, "start": start, "end": end}
        | {"text": spoken_text(opening.text[start:end])}
        for (start, end), speaker in opening.quotes
    )
    return [pl.DataFrame(rows).with_columns(work=pl.lit(path.stem.removesuffix("_brat")))]


def read_opening(path: Path) -> Opening:
    tokens, coreference, novel = companions(path)
    for file in (tokens, coreference, novel):
        if not file.is_file():
            raise VoicesError(f"{path} is read in LitBank's own folders, and {file} is missing")
    text = read_text(novel)
    places = _align([line.split(" ") for line in read_text(tokens).split("\n")], text)
    if not places:
        raise VoicesError(f"{tokens} is not from {novel}")

    def span(cells: list[str]) -> Span | None:
        line, first, last_line, last = map(int, cells[:4])
        inside = [
            place
            for n in range(line, last_line + 1)
            for token, place in places.get(n, {}).items()
            if (line, first) <= (n, token) <= (last_line, last)
        ]
        return (inside[0][0], inside[-1][1]) if inside else None

    said, found = _records(path), _records(coreference)
    try:
        quotes = [
            (place, said["ATTRIB"][name][0])
            for name, cells in said["QUOTE"].items()
            if (place := span(cells))
        ]
        mentions = [
            Mention(place, cells[6], found["COREF"].get(name, [name])[0])
            for name, cells in found["MENTION"].items()
            if cells[5] == "PER" and (place := span(cells))
        ]
    except (KeyError, IndexError, ValueError):
        raise VoicesError(f"{path}: its annotations are not in LitBank's layout") from None
    every = [place for line in places.values() for place in line.values()]
    whole = min(every)[0], max(every)[1]
    return Opening(text, whole, sorted(quotes), sorted(mentions, key=lambda m: m.span))


def _records(path: Path) -> dict[str, dict[str, list[str]]]:
    """By kind of line, and then by id."""
    records: dict[str, dict[str, list[str]]] = defaultdict(dict)
    lines = read_text(path).split("\n") if path.stat().st_size else []  # nobody may speak
    for cells in (line.split("\t") for line in lines):
        if len(cells) > 2:
            records[cells[0]][cells[1]] = cells[2:]
    return records


def _align(sentences: list[list[str]], text: str) -> dict[int, dict[int, Span]]:
    """By sentence and token. Only letters and digits are compared: tokenising changed the rest."""
    offsets = np.flatnonzero(np.fromiter(map(str.isalnum, text), bool, len(text)))
    dense = _letters(text)
    wanted = [_letters("".join(tokens)) for tokens in sentences]
    # A long sentence has only one place. The others are the nearest on their side of it.
    longest = sorted(range(len(wanted)), key=lambda n: -len(wanted[n]))
    anchor = next((n for n in longest if wanted[n] and wanted[n] in dense), None)
    if anchor is None:
        return {}
    found, at = {}, dense.index(wanted[anchor])
    for n in range(anchor, len(wanted)):
        if (start := dense.find(wanted[n], at, at + len(wanted[n]) + _LONGEST_GAP)) >= 0:
            found[n], at = start, start + len(wanted[n])
    at = found[anchor]
    for n in reversed(range(anchor)):
        if (start := dense.rfind(wanted[n], max(at - len(wanted[n]) - _LONGEST_GAP, 0), at)) >= 0:
            found[n] = at = start
    places: dict[int, dict[int, Span]] = defaultdict(dict)
    for n, at in sorted(found.items()):
        for index, token in enumerate(sentences[n]):
            if size := len(_letters(token)):
                places[n][index] = int(offsets[at]), int(offsets[at + size - 1]) + 1
                at += size
    return places


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))
