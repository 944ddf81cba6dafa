"""The readers on whole corpora: `python -m benchmarks.reading ELTEC LITBANK`.

Each is a folder of that corpus. Run `dvc repro fetch` first, for PDNC's editions.
"""

import re
import sys
import tempfile
from itertools import combinations
from pathlib import Path

from lxml import etree

from benchmarks.tables import header, row
from fictional_voices import VoicesError
from fictional_voices.attribution.readable import read_book, require_readable
from fictional_voices.attribution.text.marks import quoted_spans
from fictional_voices.pipeline import paths
from fictional_voices.reading.columns import Columns
from fictional_voices.reading.formats.plain_text import read_plain


def stripped(novel: Path) -> tuple[str, list[int]]:
    """Its body as bare paragraphs, and how many of them come before each chapter."""
    blocks: list[str] = []
    starts = []
    for element in etree.parse(novel).find(".//{*}body").iter("{*}*"):
        tag = etree.QName(element).localname
        if tag == "div" and element.get("type") == "chapter":
            starts.append(len(blocks))
        elif tag in ("head", "p", "l", "label", "trailer"):
            blocks += filter(None, [" ".join("".join(element.itertext()).split())])
    return "\n\n".join(blocks), starts


def chapters(novels: list[Path]) -> None:
    header("ELTeC", "Chapters in the markup", "Found in the bare text")
    right = 0
    for novel in novels:
        text, marked = stripped(novel)
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder) / "novel.txt").write_text(text, "utf-8")
            book = read_plain(file, Columns())
        found = [book.text.count("\n\n", 0, start) for start in book.chapter_starts]
        # A chapter's number may follow the title of its book, or its own.
        near = all(abs(a - b) <= 3 for a, b in zip(found, marked, strict=False))
        if len(found) == len(marked) and near:
            right += 1
        else:
            row(novel.stem, len(marked), len(found))
    row(f"**The same chapters: {right} of {len(novels)}**", "", "")


def editions(novels: list[Path]) -> None:
    header("Refused", "Why")
    counts, phrases = {}, {}
    for novel in novels:
        try:
            require_readable(novel, book := read_book(novel))
        except VoicesError as error:
            row(novel.stem, str(error).removeprefix(f"{novel}: "))
            continue
        name = novel.parent.name if novel.stem == "novel_text" else novel.stem
        words = re.findall(r"[a-z]+", book.text.lower())
        runs = (" ".join(words[i : i + 6]) for i, word in enumerate(words) if word == "with")
        counts[name], phrases[name] = len(quoted_spans(book.text)), set(runs)
    row(f"**Read: {len(counts)} of {len(novels)}**", "")
    header("Two editions", "Quotes", "Difference", "Text in common")
    for a, b in combinations(counts, 2):
        shared = len(phrases[a] & phrases[b])
        if shared > min(len(phrases[a]), len(phrases[b])) / 2:
            gap = abs(counts[a] - counts[b]) / max(counts[a], counts[b])
            common = shared / max(len(phrases[a]), len(phrases[b]))
            row(f"{a}, {b}", f"{counts[a]}, {counts[b]}", f"{gap:.1%}", f"{common:.0%}")


def main(eltec: str, litbank: str) -> None:
    chapters(novels := sorted(Path(eltec).rglob("ENG*.xml")))
    pdnc = sorted((paths.DATA / "pdnc").glob("data/*/novel_text.txt"))
    editions([*novels, *sorted(Path(litbank).rglob("original/*.txt")), *pdnc])


if __name__ == "__main__":
    main(*sys.argv[1:])
