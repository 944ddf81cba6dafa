"""HTML as running text. EPUB, Markdown and Word are read through it too."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lxml import etree, html

from fictional_voices.fiction.book import Book
from fictional_voices.reading.columns import Columns
from fictional_voices.reading.source import BOOK_LIMIT, as_text, read_bytes
from fictional_voices.reading.text.layout import with_blank_lines
from fictional_voices.reading.text.outline import ENTRY, Entry, outlined_book

_HEADINGS = "h1 h2 h3 h4 h5 h6".split()
_BLOCKS = {*_HEADINGS, *"p div li blockquote tr section article header hr pre dl center".split()}
_LINES = {"br", "td", "th", "dt", "dd"}
_UNSEEN = {"head", "script", "style", "nav", "template", "svg"}
# By what a publisher declares (epub:type or role), never by a class, which may mean anything.
_NOT_THE_STORY = re.compile(
    r"\b(toc|colophon|imprint|titlepage|copyright-page|(end|foot|rear)notes?)\b"
)
_AROUND_THE_STORY, _STORY = (
    re.compile("(front|back)matter"),
    re.compile("prologue|epilogue|chapter"),
)
_MARKER = re.compile(r"(?i)page|noteref|fnanchor|(foot|end)note")
_MARKERS_TEXT = re.compile(r"(?i)\W*(p(age|g)?\.? ?)?(\d+|[ivxlc]+)?\W*")


def read_html(path: Path, columns: Columns) -> Book:
    return html_book(path.stem, decode_html(read_bytes(path, BOOK_LIMIT), path))


def html_book(title: str, source: str) -> Book:
    root = parse_html(source)
    title = (root.findtext("head/title") or "").strip() or title
    return outlined_book(title, *marked_text(root))


def decode_html(data: bytes, name: object) -> str:
    declared = re.search(rb"""(?i)(?:encoding|charset)=["']?([\w-]+)""", data[:1024])
    return as_text(data, name, declared[1].decode() if declared else None)


def parse_html(source: str) -> Any:
    # In XHTML, <title/> is closed; an HTML parser would take the rest of the book for its text.
    closed = re.sub(
        r"<(?!br|hr)([\w:]+)((?:\s[^<>]*)?)/>", r"<\1\2></\1>", source.replace(ENTRY, "")
    )
    parser = html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    return html.document_fromstring(
        f"<html>{closed}".encode() if "<html" not in closed else closed.encode(), parser
    )


def marked_text(
    root: Any, contents: Mapping[str, list[Entry]] | None = None
) -> tuple[str, list[Entry]]:
    """The outline is its headings, or else the `contents`, by anchor ("" for the top)."""
    entries = list(contents.get("", []) if contents else [])
    parts, walk, preformatted = [ENTRY * len(entries)], etree.iterwalk(root, ("start", "end")), 0

    def add(text: str | None) -> None:
        parts.append(text or "" if preformatted else re.sub(r"\s+", " ", text or ""))

    for event, element in walk:
        tag = element.tag
        gap = "\n\n" if tag in _BLOCKS else "\n" if tag in _LINES else ""
        preformatted += (tag == "pre") * (1 if event == "start" else -1)
        if event == "end":
            parts.append(_around(element)[1] + "\0" * (tag in _BLOCKS))
            add(element.tail)
        elif _is_left_out(element):
            walk.skip_subtree()
        else:
            if contents is None:
                title = " ".join(" ".join(element.itertext()).split()) if tag in _HEADINGS else ""
                here = [Entry(int(tag[1]), title)] if tag in _HEADINGS else []
            else:
                anchor = element.get("id") or element.get("name")
                here = contents.get(anchor, []) if anchor else []
            entries += here
            parts.append(("\0" if gap == "\n\n" else gap) + ENTRY * len(here) + _around(element)[0])
            add(element.text)
    text = re.sub("[\u2060\u00ad\ufeff\u200b]", "", "".join(parts))
    return "".join(f"{_block(block)}\n\n" for block in text.split("\0") if block.strip()), entries


def _around(element: Any) -> tuple[str, str]:
    """The marks that a reader's program would put around it."""
    if element.tag == "q":
        return ("‘", "’") if list(element.iterancestors("q")) else ("“", "”")
    is_direction = "stage-direction" in _declared(element)
    return (
        ("[", "]") if is_direction and element.text_content().lstrip()[:1] not in "[(" else ("", "")
    )


def _block(text: str) -> str:
    """Its lines may be verse, or may be all that marks the paragraphs of a whole chapter."""
    text = re.sub(r"(?m) +$|^ (?=\S)", "", re.sub(r"(?<=\S)  +", " ", text)).strip()
    is_prose = len(re.findall(r"[.!?\"”’']\n", text)) > 1
    return with_blank_lines(text).strip() if is_prose else text


def _is_left_out(element: Any) -> bool:
    declared = _declared(element)
    if element.tag in _UNSEEN or _NOT_THE_STORY.search(declared):
        return True
    if _AROUND_THE_STORY.search(declared):
        return not any(_STORY.search(_declared(inner)) for inner in element.iter())
    # A page or note marker goes only if a number is all that it holds.
    hints = f"{declared} {element.get('class', '')} {element.get('href', '')}"
    is_marker = element.tag not in _HEADINGS and _MARKER.search(hints)
    text = element.text_content() if is_marker else ""
    return bool(
        is_marker and text.strip() and _MARKERS_TEXT.fullmatch(text[:20]) and len(text) < 20
    )


def _declared(element: Any) -> str:
    return f"{element.get('epub:type', '')} {element.get('role', '')}"
