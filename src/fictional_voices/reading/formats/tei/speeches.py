"""A TEI document's speeches, in their scenes or chapters."""

from pathlib import Path
from typing import Any

import polars as pl

from fictional_voices.errors import VoicesError
from fictional_voices.fiction.chapters import equal_runs
from fictional_voices.fiction.excerpts import with_omissions
from fictional_voices.fiction.notes import add_note
from fictional_voices.reading.abbreviations import merge_abbreviations
from fictional_voices.reading.formats.tei.cast_list import CastList
from fictional_voices.reading.formats.tei.text import DIRECTION, Element, plain, words
from fictional_voices.reading.spoken_text import spoken_text


def tei_speeches(root: Element, path: Path, work: str) -> pl.DataFrame:
    # A cast list or a preface may quote speeches; a prologue before the body is spoken.
    turns = root.xpath(
        ".//sp[not(ancestor::note)] | .//*[self::said or self::q[@who]]"
        "[not(ancestor::sp or ancestor::said or ancestor::q[@who] "
        "or ancestor::note or @direct='false' or @aloud='false')]"
    )
    cast = CastList(root, turns)
    rows: list[dict[str, Any]] = []
    chapters: dict[Element, int] = {}
    wordless = 0
    for before, turn in zip([None, *turns], turns, strict=False):
        text = spoken_text(written := "".join(words(turn)))
        pieces = list(map(spoken_text, written.split(DIRECTION)))
        speaker, character = cast.speaker(turn)
        if rows and _continues(before, turn) and rows[-1]["speaker"] == speaker:
            rows[-1]["text"] += f" {text}"
            rows[-1]["verbatim"] = with_omissions([rows[-1]["verbatim"], *pieces])
        elif text:
            division = _division(turn)
            rows.append(
                {
                    "chapter": chapters.setdefault(division, len(chapters) + 1),
                    "chapter_label": _label(division),
                    "speaker": speaker,
                    "character": character,
                    "text": text,
                    "verbatim": with_omissions(pieces),
                    "gender": cast.genders.get(speaker, ""),
                }
            )
        wordless += not text
    if not rows:
        raise VoicesError(f"{path}, line {root.sourceline}: no speech in <sp> or <said> elements")
    title = plain(root.find(".//titleStmt/title")) or work
    quotes = pl.DataFrame(rows).with_columns(
        pl.when(pl.col("verbatim") != pl.col("text")).then(pl.col("verbatim").replace("", None)),
        pl.col("gender").replace("", None),
        work=pl.lit(work),
        title=pl.lit(title),
    )
    if wordless:
        quotes = add_note(quotes, f"Speeches with no spoken words, left out: {wordless:,}.")
    if not any(turn.get("who") for turn in turns):
        quotes = merge_abbreviations(quotes, dotted_only=False)
    return quotes if len(chapters) > 1 else equal_runs(quotes)


def _continues(before: Element, turn: Element) -> bool:
    """Two parts of one quote, around an incise."""
    if "sp" in (turn.tag, before.tag):
        return False
    paragraph = turn.getparent()
    return bool(turn.get("prev")) or (paragraph is before.getparent() and paragraph.tag == "p")


def _divisions(element: Element) -> list[Element]:
    return [e for e in (element, *element.iterancestors()) if e.tag.startswith("div")]


def _division(turn: Element) -> Element:
    """The scene or chapter of a turn, or else its innermost division."""
    around = _divisions(turn)
    named = [div for div in around if div.get("type", "").lower() in ("scene", "chapter")]
    return next(iter(named or around), None)


def _label(division: Element) -> str:
    around = [] if division is None else _divisions(division)[::-1]
    heads = (plain(div.find("head"))[:40].strip(" .") or div.get("n") for div in around)
    return ", ".join(filter(None, heads))
