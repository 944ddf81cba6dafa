"""`voices score`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from fictional_voices.cli.options import Column


def score(
    predicted: Annotated[
        Path,
        typer.Argument(
            metavar="PREDICTED", help="A table of speaker and text, BookNLP's .quotes, or a book."
        ),
    ],
    gold: Annotated[
        Path, typer.Argument(metavar="GOLD", help="PDNC, LitBank's .ann, a table, or TEI.")
    ],
    speaker: Column = None,
    text: Column = None,
    work: Column = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the rows as JSON.")] = False,
) -> None:
    """Score any system's speakers against an annotated corpus."""
    from fictional_voices.reading.columns import Columns
    from fictional_voices.workflows.score import score as score_files

    table, passed_over = score_files(predicted, gold, Columns.given(speaker, text, None, work))
    if as_json:
        print(json.dumps(table.to_dicts(), indent=2))
        return
    for row in table.iter_rows(named=True):
        told = (
            f"{row['work']}: {row['accuracy']:.1%} of {row['quotes']:,} quotes are right, and "
            f"{row['found']:.1%} were found."
        )
        if row["talkers_quotes"]:
            told += (
                f" Of the {row['talkers_quotes']:,} by speakers with 10 or more, "
                f"{row['talkers_accuracy']:.1%}."
            )
        print(told)
    if passed_over:
        print(f"Works with no prediction, left out: {len(passed_over)}.")
