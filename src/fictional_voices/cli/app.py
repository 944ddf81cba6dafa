"""The entry point."""

import io
import sys
from typing import Annotated

import typer

from fictional_voices.cli.analyse import analyse
from fictional_voices.cli.attribute import attribute
from fictional_voices.cli.check import check
from fictional_voices.cli.export import export
from fictional_voices.cli.init import init
from fictional_voices.cli.paper import paper
from fictional_voices.cli.review import review
from fictional_voices.cli.score import score
from fictional_voices.cli.stage import stage
from fictional_voices.cli.upgrade import upgrade
from fictional_voices.errors import VoicesError

app = typer.Typer(
    help="Can characters be told apart by how they speak, and who speaks this line?",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (analyse, attribute, review, export, score, init, upgrade, check, paper):
    app.command()(command)
app.command(hidden=True)(stage)


def _show_version(asked: bool) -> None:
    if asked:
        from fictional_voices.provenance.release import DISTRIBUTION, release

        print(DISTRIBUTION, release())
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name that the terminal cannot show
    try:
        app(prog_name="voices")
    except (VoicesError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
