"""A turn's words, as the quote table holds them."""

import re
import unicodedata

from fictional_voices.fiction.book import clean_text

_PAIRS = ('""', "“”", "‘’", "''", "«»", "»«", "„“")


def spoken_text(text: str) -> str:
    """One line of text, without the quotation marks around it."""
    text = " ".join(clean_text(unicodedata.normalize("NFC", text)).split())
    pair, inner = text[:1] + text[-1:], text[1:-1]
    if len(text) < 2 or pair not in _PAIRS:
        return text
    # Not "Go," she said, "now." Nor 'Tis the boys'
    interrupted = re.search(rf"^[^{pair[0]}]*[,.!?]{pair[1]} .*{pair[0]}", inner)
    return text if interrupted or (pair[1] in "'’" and inner[-1:].isalpha()) else inner.strip()
