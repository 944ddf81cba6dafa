"""Find a stretch of one edition of a book in another, by its own words and those around it.

Only letters and digits count, so typography does not. In doubt a stretch is not placed: a
correction that is listed as lost does less harm than one on another line.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property
from os.path import commonprefix

from fictional_voices.fiction.book import Span
from fictional_voices.fiction.letters import plain_letters

_ENOUGH = 32  # letters that must agree, the stretch's own among them
_FURTHEST = 2000  # of context, on each side
_LIKE_ENOUGH = 0.7  # for a stretch that was reworded
_plain = cache(plain_letters)  # of one character


class Edition:
    def __init__(self, text: str) -> None:
        self.text = text
        plain = list(map(_plain, text))
        self.letters = "".join(plain)
        self._offsets = [at for at, letters in enumerate(plain) for _ in letters]

    def in_letters(self, span: Span) -> Span:
        return bisect_left(self._offsets, span[0]), bisect_left(self._offsets, span[1])

    def in_text(self, span: Span) -> Span:
        """With the punctuation that closes it."""
        end = self._offsets[span[1] - 1] + 1
        closing = re.match(r"[.,;:!?…—-]*", self.text[end : end + 5])
        return self._offsets[span[0]], end + len(closing[0] if closing else "")

    def likes(self, span: Span, other: "Edition") -> set[int]:
        """Where the other has these letters, with enough of their context on a side or both."""
        start, end = span
        short = max(_ENOUGH - (end - start), 0)
        found = set()
        for before in {0, short // 2, short}:
            first = max(min(start - before, len(self.letters) - _ENOUGH), 0)
            needle = self.letters[first : max(first + _ENOUGH, end)]
            found |= {at + start - first for at in _occurrences(needle, other.letters)}
        return found


class Placer:
    def __init__(self, old: Edition, new: Edition, quotes: list[Span]) -> None:
        self._old, self._new, self._spans = old, new, quotes

    @cached_property
    def _quotes(self) -> dict[Span, Span]:
        return {self._new.in_letters(span): span for span in self._spans}

    def place(self, span: Span) -> Span | None:
        start, end = own = self._old.in_letters(span)
        size = end - start
        if self._old.letters == self._new.letters:
            return self._quotes.get(own) or (self._new.in_text(own) if size else None)
        fits = {at: self._fit(start, at, size) for at in self._old.likes(own, self._new)}
        # What is no quote of its own must agree on both sides: "No" also begins "Nothing".
        fits = {
            at: fit
            for at, fit in fits.items()
            if (at, at + size) in self._quotes or (size and min(fit) >= _ENOUGH // 4)
        }
        for at, fit in fits.items():
            rivals = [other for place, other in fits.items() if place != at]
            twins = self._new.likes((at, at + size), self._old) - {start}
            rivals += [self._fit(twin, at, size) for twin in twins]
            if all(fit != other and fit[0] >= other[0] and fit[1] >= other[1] for other in rivals):
                return self._quotes.get((at, at + size)) or self._new.in_text((at, at + size))
        return None if fits else self._reworded(start, end)

    def _fit(self, old: int, new: int, size: int) -> tuple[int, int]:
        """How many letters agree before the stretch, and after it."""
        both = ((self._old.letters, old), (self._new.letters, new))
        before = [f"^{letters[max(at - _FURTHEST, 0) : at]}"[::-1] for letters, at in both]
        after = [f"{letters[at + size : at + size + _FURTHEST]}$" for letters, at in both]
        return len(commonprefix(before)), len(commonprefix(after))  # noqa: RUF071

    def _reworded(self, start: int, end: int) -> Span | None:
        """A quote much like it, between the same neighbours or with the same start or end."""
        before, after = self._moved(start - _ENOUGH), self._moved(end)
        places = [(before + _ENOUGH, after)] if before >= 0 and after >= 0 else []
        if end - start >= 2 * _ENOUGH:
            opening, closing = self._moved(start), self._moved(end - _ENOUGH)
            places += [
                p for p in self._quotes if p[0] == opening or p[1] == closing + _ENOUGH > _ENOUGH
            ]
        own = self._old.letters[start:end]
        for place in filter(self._quotes.__contains__, places):
            if _likeness(own, self._new.letters[slice(*place)]) >= _LIKE_ENOUGH:
                return self._quotes[place]
        return None

    def _moved(self, at: int) -> int:
        """Where the letters from here on now are, if each edition has them once; else -1."""
        anchor = self._old.letters[max(at, 0) : at + _ENOUGH]
        is_unique = self._old.letters.count(anchor) == self._new.letters.count(anchor) == 1
        return self._new.letters.index(anchor) if is_unique and len(anchor) == _ENOUGH else -1


def _likeness(one: str, other: str) -> float:
    """The share of their runs of three letters that they have in common."""
    ours, theirs = (Counter(text[i : i + 3] for i in range(len(text) - 2)) for text in (one, other))
    return 2 * (ours & theirs).total() / max(ours.total() + theirs.total(), 1)


def _occurrences(needle: str, letters: str) -> Iterator[int]:
    at = letters.find(needle) if needle else -1
    while at >= 0:
        yield at
        at = letters.find(needle, at + 1)
