"""`voices check`."""

from typing import Annotated

import typer


def check(
    base: Annotated[
        str | None,
        typer.Option(
            metavar="REV",
            help="A git revision or a DVC experiment's name. Default: the merge-base with main "
            "or, on main, the parent commit.",
        ),
    ] = None,
    both_ways: Annotated[
        bool,
        typer.Option("--both-ways", help="Fail on a rise too, to check a reproduction."),
    ] = False,
) -> None:
    """Exit 1 if the metrics are stale, or one is worse than at a git revision."""
    from fictional_voices.pipeline.gate.verdict import judge

    passed, text = judge(base, both_ways)
    print(text)
    raise typer.Exit(0 if passed else 1)
