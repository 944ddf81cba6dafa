"""From quoted spans to quotes: drop what nobody says, and join parts around an incise."""

import re

from fictional_voices.attribution.english.lexicon import SPEECH_VERBS
from fictional_voices.attribution.quotes.marks import quoted_spans
from fictional_voices.fiction.book import Quote, Span
from fictional_voices.fiction.names import TITLES


def find_quotes(text: str) -> list[Quote]:
    quotes: list[Quote] = []
    for span in quoted_spans(text):
        if (
            quotes
            and _is_incise(text[quotes[-1][-1][1] : span[0]])
            and _is_speech(text, span, True)
        ):
            quotes[-1].append(span)
        elif _is_speech(text, span, False):
            quotes.append([span])
    return quotes


def _is_incise(gap: str) -> bool:
    """At most one sentence of narration, in the same paragraph."""
    if re.search(r"\n\s*\n", gap):
        return False
    stops = re.findall(r"(\w*)[.!?]+\s+(?=[A-Z])", gap)
    return all(word.lower() in TITLES for word in stops)


def _is_speech(text: str, span: Span, continues: bool) -> bool:
    """Titles, scare quotes and echoed phrases run on inside the narrator's sentence."""
    start, end = span
    said = text[start:end].strip("_")
    before = text[max(start - 60, 0) : start].rstrip("_")[:-1]
    if re.search(r"\n\s*\n\s*$|^\s*$", before):
        return True
    lead = re.search(r"([A-Za-z]+)\s*$", before)
    if lead is None:
        return not (
            said[-1:].isalpha() and len(said.split()) < 6 and before.rstrip()[-1] not in ":-—"
        )
    ends_sentence = not said[-1:].isalnum()
    if lead[1].lower() in SPEECH_VERBS:
        return ends_sentence or said[:1].isupper()
    return said[:1].isupper() and ends_sentence and (said[-1] in "?!" or len(said.split()) > 4)
