"""Parse a TEI file, and read each document in it as speeches or as a book."""

from pathlib import Path

import polars as pl
from lxml import etree

from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import Book
from fictional_voices.reading.columns import Columns
from fictional_voices.reading.formats.tei.novel import is_unannotated_novel, tei_book
from fictional_voices.reading.formats.tei.speeches import tei_speeches
from fictional_voices.reading.source import BOOK_LIMIT, check_size, read_bytes


def read_tei(path: Path, columns: Columns) -> list[pl.DataFrame] | Book:
    parser = etree.XMLParser(
        resolve_entities="internal",  # type: ignore[arg-type]
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,  # so that a repeated xml:id is no error
    )
    try:
        root = etree.fromstring(read_bytes(path).lstrip(b" \t\r\n"), parser)
    except etree.XMLSyntaxError as error:
        raise VoicesError(f"{path}, line {error.lineno}: broken XML: {error.msg}") from None
    for element in root.iter(etree.Element):
        element.tag = etree.QName(element).localname
    documents = root.findall(".//TEI") or [root]
    if len(documents) == 1 and is_unannotated_novel(documents[0]):
        check_size(path, path.stat().st_size, BOOK_LIMIT)
        return tei_book(documents[0], path.stem)
    return [
        tei_speeches(document, path, path.stem if len(documents) == 1 else f"{path.stem} {n}")
        for n, document in enumerate(documents, 1)
    ]
