"""A TEI novel that does not say who speaks, as running text."""

import re
from collections.abc import Iterator

from fictional_voices.fiction.book import Book
from fictional_voices.reading.formats.tei.text import REPLACED, Element, plain
from fictional_voices.reading.text.outline import ENTRY, Entry, outlined_book

_BLOCKS = frozenset(
    "p ab head lg trailer label opener closer salute signed dateline item sp".split()
)
_LINES = frozenset("l lb speaker".split())
_MARKED = re.compile(r"""\s*["'“‘«]""")


def is_unannotated_novel(root: Element) -> bool:
    """A song or a scene set as a play does not make it one."""
    if root.xpath(".//said[@who] | .//q[@who]") or not root.xpath(".//body//p"):
        return False
    return 5 * len(root.xpath(".//sp")) < len(root.xpath(".//body//p[not(ancestor::sp)]"))


def tei_book(root: Element, title: str) -> Book:
    bodies = root.xpath(".//body[not(ancestor::body or ancestor::front or ancestor::back)]")
    divisions = [d for body in bodies for d in body.iter() if str(d.tag).startswith("div")]
    chapters = [d for d in divisions if d.get("type", "").lower() in ("chapter", "letter")]
    chapters = [d for d in chapters if d.get("type").lower() == "chapter"] or chapters
    entries = {
        d: Entry(len(list(d.iterancestors())), plain(d.find("head"))) for d in chapters or divisions
    }
    text = "".join(part for body in bodies for part in _text(body, entries))
    text = re.sub(
        r" ?\n[ \n]*", lambda gap: "\n" * min(gap[0].count("\n"), 2), re.sub(" +", " ", text)
    )
    title = plain(root.find(".//titleStmt/title")) or title
    return outlined_book(title, text, list(entries.values()), exact=bool(chapters))


def _text(element: Element, entries: dict[Element, Entry]) -> Iterator[str]:
    gap = "\n\n" if element.tag in _BLOCKS else "\n" if element.tag in _LINES else ""
    # Speech may be marked by its element alone.
    quoted = element.tag in ("said", "q") and not _MARKED.match("".join(element.itertext()))
    yield gap + ENTRY * (element in entries) + "“" * quoted + _flat(element.text)
    for child in element:
        is_replaced = element.tag == "choice" and child.tag in REPLACED
        if child.tag not in ("note", "fw", "del", "figure", "rdg") and not is_replaced:
            yield from _text(child, entries)
        yield _flat(child.tail)
    yield "”" * quoted + gap * (element.tag in _BLOCKS)


def _flat(text: str | None) -> str:
    return re.sub(r"\s+", " ", (text or "").replace(ENTRY, "").replace("\u00ad", ""))
