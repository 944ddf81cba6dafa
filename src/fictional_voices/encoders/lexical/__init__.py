"""Encoders that count character n-grams or words, and need no download."""

from fictional_voices.errors import VoicesError


def require_enough(texts: list[str], name: str) -> None:
    """These vectors are relative to the work's mean, which one or two quotes do not give."""
    if len({text for text in texts if any(map(str.isalpha, text))}) < 3:
        raise VoicesError(
            f"{name} measures each quote against the rest of its work: pass all of the "
            "work's quotes at once (three different ones or more)"
        )
