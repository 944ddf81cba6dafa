"""Read a Word manuscript as it stands with its tracked changes accepted."""

import re
from pathlib import Path
from xml.parsers.expat import ExpatError

from fictional_voices.fiction.book import Book
from fictional_voices.reading.columns import Columns
from fictional_voices.reading.formats.html import html_book
from fictional_voices.reading.source import WORD_LIMIT, check_size, opened_archive

_STYLES = "p[style-name^='Chapter'] => h1:fresh\np[style-name^='toc'] => !"


def read_word(path: Path, columns: Columns) -> Book:
    import mammoth

    with (
        opened_archive(path, "Word document", OSError, ValueError, ExpatError) as archive,
        path.open("rb") as file,
    ):
        parts = (part for part in archive.infolist() if part.filename.endswith((".xml", ".rels")))
        check_size(f"{path}, unpacked", sum(part.file_size for part in parts), WORD_LIMIT)
        source = mammoth.convert_to_html(
            file,
            convert_image=lambda image: [],
            style_map=_STYLES,
            include_embedded_style_map=False,
            ignore_empty_paragraphs=False,
        ).value
    return html_book(path.stem, re.split(r'<ol><li id="(?:foot|end)note-', source)[0])
