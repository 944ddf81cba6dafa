"""A script's speeches as a work of the quote table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import capwords

import polars as pl

from fictional_voices.fiction.chapters import equal_runs
from fictional_voices.reading.abbreviations import merge_abbreviations
from fictional_voices.reading.directions import without_directions, without_wordless
from fictional_voices.reading.spoken_text import spoken_text


@dataclass(frozen=True)
class Scene:
    number: int
    heading: str


@dataclass(frozen=True)
class Speech:
    scene: Scene
    label: str
    lines: list[str]


def script_table(work: str, title: str, speeches: Sequence[Speech]) -> pl.DataFrame:
    labels = (re.sub(r" *\(.*", "", speech.label) for speech in speeches)
    quotes = pl.DataFrame(
        {
            "chapter": [speech.scene.number for speech in speeches],
            "chapter_label": [speech.scene.heading for speech in speeches],
            "speaker": [capwords(label) if label.isupper() else label for label in labels],
            "text": [spoken_text(" ".join(speech.lines)) for speech in speeches],
        }
    ).with_columns(work=pl.lit(work), title=pl.lit(title))
    quotes = without_wordless(without_directions(quotes), "Speeches with no spoken words")
    quotes = merge_abbreviations(quotes, dotted_only=False)
    quotes = quotes.with_columns(pl.col("chapter").rank("dense"))
    return quotes if quotes["chapter"].n_unique() > 1 else equal_runs(quotes)
