"""The one error that users are meant to see."""

import difflib


class VoicesError(Exception):
    """Bad input or a missing resource. The message names the cause and what to do."""


def suggest(word: str, known: list[str]) -> str:
    close = difflib.get_close_matches(word, known, n=1)
    return f"; did you mean '{close[0]}'?" if close else f"; expected one of {', '.join(known)}"
