"""`voices paper`."""

import sys

import typer


def paper() -> None:
    """In a PDNC study, run the paper's four encoders and print them beside its figures."""
    import polars as pl

    from fictional_voices.analysis.paper import run_paper
    from fictional_voices.core import paths
    from fictional_voices.core.params import load_params

    table, failures = run_paper(load_params(), pl.read_parquet(paths.QUOTES))
    print(table)
    for failure in failures:
        print(f"error: {failure}", file=sys.stderr)
    raise typer.Exit(1 if failures else 0)
