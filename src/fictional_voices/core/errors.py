"""The one error that users are meant to see."""

import difflib
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class VoicesError(Exception):
    """Bad input or a missing resource. The message names the cause and what to do."""


def suggest(word: str, known: list[str]) -> str:
    close = difflib.get_close_matches(word, known, n=1)
    return f"; did you mean '{close[0]}'?" if close else f"; expected one of {', '.join(known)}"


@contextmanager
def plain_errors() -> Iterator[None]:
    """End a stage or a command with a one-line message, not a traceback."""
    try:
        yield
    except (VoicesError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        raise SystemExit(2) from None


def run_stage(main: Callable[..., None]) -> None:
    with plain_errors():
        main(*sys.argv[1:])
