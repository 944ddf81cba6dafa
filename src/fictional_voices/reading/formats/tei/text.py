"""The spoken words of a TEI element."""

from collections.abc import Iterator
from typing import Any

Element = Any

_UNSPOKEN = frozenset(
    "stage note speaker head label fw del rdg desc figure sp "
    "view camera sound caption tech move kinesic vocal incident".split()
)
DIRECTION = "\x1e"  # where one stood. It is white space, and no XML can have it
REPLACED = frozenset("sic orig abbr".split())  # inside `choice`
# These part the words on each side. Any other element may stand inside a word.
_APART = (_UNSPOKEN - {"del", "note", "rdg"}) | frozenset(
    "p l lg ab lb pb cb div item space".split()
)


def words(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        joined = child.tag not in _APART or child.get("break") == "no"
        yield "" if joined else " "
        if child.tag not in _UNSPOKEN and not (element.tag == "choice" and child.tag in REPLACED):
            yield from words(child)
        elif child.tag == "stage":
            yield DIRECTION
        yield "" if joined else " "
        tail = child.tail or ""
        yield tail.lstrip() if child.get("break") == "no" else tail


def plain(element: Element) -> str:
    return "" if element is None else " ".join("".join(words(element)).split())
