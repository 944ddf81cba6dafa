"""Bring every correction to the present edition of the book, and say what its quotes then are."""

from bisect import insort
from dataclasses import dataclass
from functools import cached_property

from fictional_voices.corrections.placing import Edition, Placer
from fictional_voices.corrections.record import Correction, Record
from fictional_voices.corrections.store import Store
from fictional_voices.fiction.book import Quote, Span, overlaps, whole_span, with_parts


class Editions:
    """Places a span of any stored edition in the present one."""

    def __init__(self, store: Store, text: str, found: list[Quote]) -> None:
        self.present = store.add_edition(text)
        self._store, self._text, self._found = store, text, found
        self._placers: dict[str, Placer] = {}

    def place(self, edition: str, span: Span) -> Span | None:
        if edition == self.present:
            return span
        if edition not in self._placers:
            old = Edition(self._store.get("edition", edition) or "")
            self._placers[edition] = Placer(old, self._new, list(map(whole_span, self._found)))
        return self._placers[edition].place(span) if edition else None

    @cached_property
    def _new(self) -> Edition:
        return Edition(self._text)


@dataclass(frozen=True)
class Settled:
    quotes: list[Quote]
    said: dict[int, Correction]  # by quote
    unplaced: list[Correction]  # they stay in the record, and are tried on each new edition


def settle(record: Record, editions: Editions, found: list[Quote]) -> Settled:
    """The record's corrections are moved to the present edition, one to a stretch."""
    merged: dict[tuple[str, Span], Correction] = {}
    for said in record.corrections:
        if span := editions.place(said.edition, said.span):
            parts = [editions.place(said.edition, part) for part in said.parts or ()]
            fit = parts and all(parts) and whole_span(list(filter(None, parts))) == span
            moved = {"edition": editions.present, "span": span, "parts": parts if fit else None}
            said = said.model_copy(update=moved)
        earlier = merged.pop((said.edition, said.span), None)
        if earlier and earlier.is_speech is False and said.speaker:
            earlier.is_speech = True  # to name its speaker is to take that back
        merged[said.edition, said.span] = said.over(earlier) if earlier else said
    record.corrections = list(merged.values())

    taken: list[Span] = []
    kept, unplaced, dropped = {}, [], set()
    for said in reversed([said for said in record.corrections if said.says_anything]):
        if said.edition == editions.present and said.is_speech is False:
            dropped.add(said.span)
        elif said.edition == editions.present and not overlaps(said.span, taken):
            insort(taken, said.span)
            kept[said.span] = said
        elif said.text or said.is_speech is not False:  # of two that overlap, the later stands
            unplaced.append(said)
    others = [s for s in map(whole_span, found) if s not in dropped and not overlaps(s, taken)]
    spans = sorted(taken + others)
    by_quote = {n: kept[span] for n, span in enumerate(spans) if span in kept}
    quotes = with_parts(spans, found)
    for n, said in by_quote.items():
        quotes[n] = said.parts or quotes[n]
    return Settled(quotes, by_quote, unplaced[::-1])
