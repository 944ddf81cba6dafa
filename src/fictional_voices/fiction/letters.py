"""Text as it is compared when its typography must not count."""

import unicodedata


def plain_letters(text: str) -> str:
    """Its letters and digits, whatever their case and accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))
