"""The entry point."""

import io
import sys

import typer

from fictional_voices.cli.analyse import analyse
from fictional_voices.cli.attribute import attribute
from fictional_voices.cli.check import check
from fictional_voices.cli.init import init
from fictional_voices.cli.paper import paper
from fictional_voices.core.errors import plain_errors

app = typer.Typer(
    help="Can characters be told apart by how they speak, and who speaks this line?",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (analyse, attribute, init, check, paper):
    app.command()(command)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name that the terminal cannot show
    with plain_errors():
        app()
