"""`voices check`."""

from pathlib import Path
from typing import Annotated

import typer


def check(
    base: Annotated[
        str | None,
        typer.Option(
            metavar="REV",
            help="Default: the merge-base with main or, on main, the parent commit.",
        ),
    ] = None,
    both_ways: Annotated[
        bool,
        typer.Option("--both-ways", help="Fail on a rise too, to check a reproduction."),
    ] = False,
) -> None:
    """Compare the metrics with a git revision's, and exit 1 if one got worse."""
    from fictional_voices.core.config import CONTROLS
    from fictional_voices.core.params import load_params, load_yaml
    from fictional_voices.regression.compare import AcceptedFile, compare, markdown
    from fictional_voices.regression.history import figures_at, figures_on_disk, find_base

    params = load_params()
    commit = find_base(base)
    before = figures_at(commit) if commit else {}
    if not commit or not before:
        where = f"The base ({commit[:8]}) has" if commit else "There is no earlier commit, so"
        print(f"{where} no metrics to compare with.")
        raise typer.Exit(1 if both_ways else 0)

    file = Path(params.check.accepted)
    accepted = load_yaml(file, AcceptedFile).accepted if file.exists() and not both_ways else []
    controls = [name for name, encoder in params.encoders.items() if encoder.family in CONTROLS]
    changes = compare(before, figures_on_disk(commit), params.check, controls, accepted, both_ways)
    failures = sum(change.fails for change in changes)
    print(markdown(changes))
    print(f"\n{failures} of {len(changes)} metrics fail against {commit[:8]}.")
    if failures and not both_ways:
        print(f"If a change is intended, give its metric, new value and reason in {file}.")
    raise typer.Exit(1 if failures else 0)
