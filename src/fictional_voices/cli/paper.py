"""`voices paper`."""

import sys

import typer


def paper() -> None:
    """In a PDNC study, run the paper's four encoders and print them beside its figures."""
    import polars as pl

    from fictional_voices.pipeline import paths
    from fictional_voices.pipeline.params import load_params
    from fictional_voices.workflows.paper import run_paper

    table, failures = run_paper(load_params(), pl.read_parquet(paths.QUOTES))
    print(table)
    for failure in failures:
        print(f"error: {failure}", file=sys.stderr)
    raise typer.Exit(1 if failures else 0)
