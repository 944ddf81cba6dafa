"""Read an EPUB: the documents of its spine, less front and back matter."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from lxml import etree, html

from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import Book
from fictional_voices.reading.formats.plain_text import body_span
from fictional_voices.reading.headings import chapter_starts
from fictional_voices.reading.source import BOOK_LIMIT, check_size, read_bytes

_BLOCKS = "p div h1 h2 h3 h4 h5 h6 li blockquote tr section article header hr pre".split()
_APPARATUS = re.compile(
    r"\b(frontmatter|backmatter|toc|colophon|imprint|titlepage|copyright-page|noteref|pagebreak"
    r"|endnotes|footnotes?|pagenum)\b"
)
_BREAK = "\ue000"  # a private character that stands for a paragraph break


def read_epub(path: Path) -> Book:
    try:
        title, documents = _documents(path)
    except (
        zipfile.BadZipFile,
        zlib.error,
        KeyError,
        IndexError,
        RuntimeError,
        etree.LxmlError,
    ) as error:
        raise VoicesError(f"{path}: not a readable EPUB, or locked by DRM ({error})") from None
    whole = "".join(documents)
    start, end = body_span(whole)
    text = whole[start:end]
    offsets = accumulate(map(len, documents), initial=-start)
    files = [
        max(offset, 0)
        for offset, document in zip(offsets, documents, strict=False)
        if len(document) > 500 and -len(document) < offset < len(text)
    ]
    # Numbered sections inside one story of a collection are not the book's chapters.
    headings = chapter_starts(text)
    return Book(title or path.stem, text, headings if len(headings) > len(files) / 2 else files)


def _documents(path: Path) -> tuple[str, list[str]]:
    archive = zipfile.ZipFile(io.BytesIO(read_bytes(path)))

    def read(*names: str) -> Iterator[bytes]:
        # zipfile reads no more than the size that the archive declares.
        check_size(
            f"{path}, unpacked", sum(archive.getinfo(n).file_size for n in names), BOOK_LIMIT
        )
        return map(archive.read, names)

    def parse(name: str) -> Any:
        return etree.fromstring(next(read(name)), etree.XMLParser(resolve_entities=False))

    location = parse("META-INF/container.xml").findall(".//{*}rootfile")[0].attrib["full-path"]
    package = parse(location)
    hrefs = {item.get("id"): item.get("href") for item in package.iter("{*}item")}
    names = [
        posixpath.normpath(
            posixpath.join(posixpath.dirname(location), unquote(hrefs[i.get("idref")]))
        )
        for i in package.iter("{*}itemref")
        if i.get("linear") != "no"
    ]
    title = (package.findtext(".//{*}title") or "").strip()
    return title, [_text(document) for document in read(*names) if document.strip()]


def _text(document: bytes) -> str:
    root: Any = html.document_fromstring(document, html.HTMLParser(encoding="utf-8"))
    for element in list(root.iter(etree.Element))[1:]:
        kinds = f"{element.get('epub:type', '')} {element.get('class', '')}"
        if element.tag in ("head", "script", "style", "nav") or _APPARATUS.search(kinds):
            element.drop_tree()
        elif element.tag in (*_BLOCKS, "br", "td"):
            gap = _BREAK if element.tag in _BLOCKS else " "
            element.text, element.tail = gap + (element.text or ""), gap + (element.tail or "")
    text = re.sub("[\u2060\u00ad\ufeff]", "", root.text_content())
    return "".join(f"{' '.join(part.split())}\n\n" for part in text.split(_BREAK) if part.strip())
