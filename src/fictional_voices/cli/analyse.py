"""`voices analyse`."""

from pathlib import Path
from typing import Annotated

import typer

from fictional_voices.cli.options import ChapterColumns, Column, EncoderOption


def analyse(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH...", help="Books, scripts, tables, TEI, or folders."),
    ],
    encoder: EncoderOption = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Default: <first path's name>-voices.")
    ] = None,
    speaker: Column = None,
    text: Column = None,
    work: Column = None,
    chapter: ChapterColumns = None,
    aliases: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A table of name and aliases (a;b;c).")
    ] = None,
) -> None:
    """Report on the characters' voices in your own files."""
    from fictional_voices.errors import VoicesError
    from fictional_voices.reading.columns import Columns
    from fictional_voices.report.page import points
    from fictional_voices.storage.folders import is_attributed, results_for
    from fictional_voices.workflows.analyse import analyse_quotes
    from fictional_voices.workflows.read import read_for_report

    is_default, out = out is None, out or results_for(*(path.resolve() for path in paths))
    for path in paths:
        written = (out.resolve() / name for name in ("quotes.parquet", "tables"))
        if any(map(path.resolve().is_relative_to, written)):
            raise VoicesError(f"the results would be written over {path}: give another --out")
        if path.resolve() == out.resolve() and not is_attributed(out):
            raise VoicesError(f"{out} is the input: give another --out")
    columns = Columns.given(speaker, text, chapter, work)
    quotes, out, has_book = read_for_report(paths, columns, aliases, out, is_default)
    figures, notes = analyse_quotes(quotes, encoder, out, has_book)
    people = quotes.filter("character")
    print(
        f"{len(people):,} quotes by {people.n_unique(['work', 'speaker'])} characters, and "
        f"{len(quotes) - len(people):,} by groups or unknown speakers."
    )
    for row in figures:
        print(
            f"{row['experiment']}, {row['encoder']}: matched CC {points(row['cc_auc_matched'])} "
            f"over {row['matched']} queries, CQ {points(row['cq_auc'])} over {row['queries']} "
            "(chance is 50)."
        )
    print(*notes, f"Open {out / 'report.html'}", sep="\n")
