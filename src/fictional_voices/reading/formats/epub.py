"""Read an EPUB: the documents of its spine, in the chapters of its own contents list."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import Book
from fictional_voices.reading.columns import Columns
from fictional_voices.reading.formats.html import decode_html, marked_text, parse_html
from fictional_voices.reading.source import BOOK_LIMIT, check_size, opened_archive
from fictional_voices.reading.text.outline import ENTRY, Entry, outlined_book


def read_epub(path: Path, columns: Columns) -> Book:
    with opened_archive(path, "EPUB") as archive:
        location = (
            _xml(archive, "META-INF/container.xml").findall(".//{*}rootfile")[0].attrib["full-path"]
        )
        package = _xml(archive, location)
        items = {item.get("id"): item for item in package.iter("{*}item")}
        spine = (
            items[i.get("idref")] for i in package.iter("{*}itemref") if i.get("linear") != "no"
        )
        names = [
            _beside(location, i.get("href"))
            for i in spine
            if "image" not in i.get("media-type", "")
        ]
        _refuse_drm(path, archive, names)
        names = _present(path, archive, names)
        check_size(
            f"{path}, unpacked", sum(archive.getinfo(n).file_size for n in names), BOOK_LIMIT
        )
        sources = {name: archive.read(name) for name in names}
        roots = {
            n: parse_html(decode_html(d, f"{path}, {n}")) for n, d in sources.items() if d.strip()
        }
        contents: dict[str, dict[str, list[Entry]]] = defaultdict(lambda: defaultdict(list))
        for target, entry in _contents(archive, location, list(items.values())):
            name, _, anchor = target.partition("#")
            contents[name][anchor].append(entry)
    title = (package.findtext(".//{*}title") or "").strip() or path.stem

    def book(documents: list[tuple[str, list[Entry]]]) -> Book:
        entries = [entry for _, found in documents for entry in found]
        return outlined_book(title, "".join(text for text, _ in documents), entries)

    # By its contents list; failing that by its headings, and then by its files.
    found = book([marked_text(root, contents[name]) for name, root in roots.items()])
    if len(found.chapter_starts) < 2:
        found = book(documents := [marked_text(root) for root in roots.values()])
        if not found.chapter_starts:
            texts = (text.replace(ENTRY, "") for text, _ in documents)
            found = book([(ENTRY + text, [Entry(1, "")]) for text in texts])
    return found


def _xml(archive: ZipFile, name: str) -> Any:
    # zipfile reads no more than the size that the archive declares.
    check_size(f"{archive.filename}, {name}", archive.getinfo(name).file_size, BOOK_LIMIT)
    return etree.fromstring(
        archive.read(name).strip(b" \r\n"), etree.XMLParser(resolve_entities=False, recover=True)
    )


def _beside(name: str, link: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(link)))


def _refuse_drm(path: Path, archive: ZipFile, names: list[str]) -> None:
    """Fonts are often listed as encrypted too, and that locks no text."""
    if "META-INF/encryption.xml" in archive.namelist():
        listed = _xml(archive, "META-INF/encryption.xml").iter("{*}CipherReference")
        if any(_beside("", locked.get("URI", "")) in names for locked in listed):
            raise VoicesError(f"{path}: its text is locked by DRM; use a copy that has none")


def _present(path: Path, archive: ZipFile, names: list[str]) -> list[str]:
    held = set(archive.namelist())
    for place, name in enumerate(names):
        is_cover = "cover" in name.lower() or (place == 0 and "title" in name.lower())
        if name not in held and not is_cover:
            raise VoicesError(f"{path}: it lists {name} but does not hold it, so text is missing")
    return [name for name in names if name in held]


def _contents(archive: ZipFile, location: str, items: list[Any]) -> Iterator[tuple[str, Entry]]:
    """EPUB 3's navigation document, or else EPUB 2's NCX."""
    lists = [item for item in items if "nav" in item.get("properties", "").split()]
    lists += [item for item in items if item.get("href", "").lower().endswith(".ncx")]
    names = (_beside(location, item.get("href")) for item in lists)
    name = next((name for name in names if name in archive.namelist()), None)
    root = None if name is None else _xml(archive, name)
    if name is None or root is None:
        return
    for point in root.iter("{*}navPoint"):
        depth, target = len(list(point.iterancestors("{*}navPoint"))), point.find("{*}content")
        title = (point.findtext("{*}navLabel/{*}text") or "").strip()
        if target is not None:
            yield _beside(name, target.get("src", "")), Entry(depth, title)
    for nav in [n for n in root.iter("{*}nav") if any("toc" in v for v in n.attrib.values())][:1]:
        for link in nav.iter("{*}a"):
            depth, title = len(list(link.iterancestors("{*}li"))), "".join(link.itertext())
            yield _beside(name, link.get("href", "")), Entry(depth, " ".join(title.split()))
