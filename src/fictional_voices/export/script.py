"""`script.jsonl`: the book as it is read aloud, a row for each change of voice."""

from pathlib import Path

import polars as pl

from fictional_voices.export.spoken_book import SpokenBook
from fictional_voices.export.stretches import Stretch, stretches
from fictional_voices.storage.files import write_text

_COLUMNS = pl.Schema(
    {"chapter": int, "speaker": str, "text": str, "start": int, "end": int, "confidence": float}
)


def write_script(spoken: SpokenBook, folder: Path) -> None:
    rows = []
    for start, end, number in _voiced(spoken):
        line = None if number is None else spoken.lines[number]
        speaker, confidence = (line.speaker, line.confidence) if line else (None, None)
        text = spoken.book.text[start:end]
        rows.append((spoken.chapter_at(start), speaker, text, start, end, confidence))
    write_text(folder / "script.jsonl", pl.DataFrame(rows, _COLUMNS, orient="row").write_ndjson())


def _voiced(spoken: SpokenBook) -> list[Stretch]:
    """Space and marks between two quotes are nothing to read out, so they go with the first."""
    kept: list[Stretch] = []
    for start, end, line in stretches(spoken):
        is_silent = line is None and not any(map(str.isalnum, spoken.book.text[start:end]))
        if is_silent and kept and spoken.chapter_at(kept[-1].start) == spoken.chapter_at(start):
            kept[-1] = kept[-1]._replace(end=end)
        else:
            kept.append(Stretch(start, end, line))
    return kept
