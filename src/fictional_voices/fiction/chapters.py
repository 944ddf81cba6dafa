"""Number a work's chapters from their labels, or cut it into runs if it has none."""

import re

import polars as pl

from fictional_voices.fiction.notes import add_note

_QUOTES_A_RUN = 100


def chapters_or_runs(quotes: pl.DataFrame) -> pl.DataFrame:
    numbered = number_chapters(quotes)
    return numbered if numbered["chapter"].n_unique() > 1 else equal_runs(quotes)


def number_chapters(quotes: pl.DataFrame) -> pl.DataFrame:
    """Number the `chapter_label`s by value if all are numbers, and otherwise as they come."""
    written = quotes["chapter_label"].fill_null("").str.normalize("NFKC").to_list()
    first: dict[str, str] = {}
    labels = _with_lost_zeros([first.setdefault(label.casefold(), label) for label in written])
    order = list(dict.fromkeys(labels))
    if all(re.fullmatch(r"\d+(\.\d+)*", label) for label in order):
        order.sort(key=lambda label: [int(part) for part in label.split(".")])
    number = {label: n for n, label in enumerate(order, 1)}
    return quotes.with_columns(
        chapter_label=pl.Series(labels, dtype=pl.String),
        chapter=pl.Series([number[label] for label in labels]),
    ).sort("chapter", maintain_order=True)


def _with_lost_zeros(labels: list[str]) -> list[str]:
    """A spreadsheet stores 1.10 as 1.1; when that follows 1.9, it is the tenth."""
    mended: list[str] = []
    for i, label in enumerate(labels):
        before = re.fullmatch(r"(\d+)\.(\d*9)", mended[-1]) if mended else None
        tenth = f"{before[1]}.{int(before[2]) + 1}" if before else ""
        if i and label == labels[i - 1]:
            mended.append(mended[-1])
        else:
            mended.append(tenth if tenth and label == tenth.rstrip("0") else label)
    return mended


def equal_runs(quotes: pl.DataFrame) -> pl.DataFrame:
    runs = min(max(round(len(quotes) / _QUOTES_A_RUN), 4), max(len(quotes), 1))
    run = pl.int_range(pl.len()) * runs // pl.len() + 1
    cut = quotes.with_columns(chapter=run, chapter_label=pl.format("run {}", run), chapters=runs)
    return add_note(
        cut, f"No chapters were found, so the work is cut into {runs} equal runs of quotes."
    )
