"""The spoken words of a TEI element."""

from collections.abc import Iterator
from typing import Any

Element = Any

_UNSPOKEN = frozenset("stage note speaker head label fw del rdg desc figure sp".split())
_REPLACED = frozenset("sic orig abbr".split())  # inside `choice`
_INLINE = _REPLACED | frozenset(
    "hi emph seg g c pc w foreign choice supplied unclear name persName placeName rs q quote "
    "said title ref add corr reg expan ex app lem gap anchor del note".split()
)


def words(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        joined = child.tag in _INLINE or child.get("break") == "no"
        yield "" if joined else " "
        if child.tag not in _UNSPOKEN and not (element.tag == "choice" and child.tag in _REPLACED):
            yield from words(child)
        yield "" if joined else " "
        tail = child.tail or ""
        yield tail.lstrip() if child.get("break") == "no" else tail


def plain(element: Element) -> str:
    return "" if element is None else " ".join("".join(words(element)).split())
