"""One page, each of its figures as an SVG file, and the data behind each view as CSV."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from fictional_voices.characters.change import FEWEST_STRETCHES
from fictional_voices.characters.evidence import Records
from fictional_voices.characters.profile import VIEWS
from fictional_voices.characters.shelf import MAIN_CHARACTERS, SHELF_VIEWS, Shelf
from fictional_voices.errors import VoicesError
from fictional_voices.report.characters import findings, wording
from fictional_voices.report.characters.figures import SIGNATURE, Figures
from fictional_voices.report.characters.sections import Section
from fictional_voices.report.page import render
from fictional_voices.storage.files import remove, write_text
from fictional_voices.storage.spreadsheet import write_csv

TABLES = (*VIEWS, *SHELF_VIEWS)


def write_characters(
    shelf: Shelf,
    folder: Path,
    scores: Records | None = None,
    skipped: Sequence[str] = (),
    left_out: Sequence[str] = (),
    has_book: bool = False,
) -> None:
    """`has_book`: the folder also holds its one work's `book.html`."""
    figures, titles = Figures(), findings.titles(shelf)
    page = render(
        "characters/page.html",
        sections=[Section.of(p, titles[p.work], figures, has_book) for p in shelf.profiles],
        shelf=shelf.views,
        titles=titles,
        works_figure=figures.works(shelf.views["works"], titles),
        findings=findings.of_shelf(shelf),
        group_findings=findings.of_groups(shelf),
        pairs=findings.likest_pairs(shelf),
        scores=scores or [],
        skipped=skipped,
        left_out=left_out,
        fewest_stretches=FEWEST_STRETCHES,
        main_characters=MAIN_CHARACTERS,
        say=wording,
    )
    _write_figures(figures.files, folder / "figures")
    views = {
        view: [{"work": p.work, **row} for p in shelf.profiles for row in p.views[view]]
        for view in VIEWS
    }
    for view, rows in (views | shelf.views).items():
        table = pl.DataFrame(rows or {"work": [], "character": []}, infer_schema_length=None)
        write_csv(folder / "tables" / f"{view}.csv", table)
    write_text(folder / "report.html", page)


def _write_figures(files: dict[str, str], folder: Path) -> None:
    """An earlier report's figures go, and a user's own stay."""
    ours = {file.name for file in folder.glob("*.svg") if SIGNATURE.encode() in file.read_bytes()}
    if taken := [name for name in files if name not in ours and (folder / name).exists()]:
        raise VoicesError(
            f"{folder / taken[0]} would be written over: move it, or give another --out"
        )
    for name in ours - files.keys():
        remove(folder / name)
    for name, svg in files.items():
        write_text(folder / name, svg)
