"""Read a book in Markdown."""

import re
from pathlib import Path

from fictional_voices.fiction.book import Book
from fictional_voices.reading.columns import Columns
from fictional_voices.reading.formats.html import html_book
from fictional_voices.reading.source import read_prose


def read_markdown(path: Path, columns: Columns) -> Book:
    from markdown_it import MarkdownIt

    text = read_prose(path)
    # "<title TK>" is a writer's note; as HTML it would hide the rest of the book.
    text = re.sub(
        r"(?i)<(?=(?:title|script|style|textarea|template|head|nav|svg|plaintext|xmp)\b)",
        "&lt;",
        text,
    )
    about = re.match(r"(?s)---\n(\w+:.*?\n)(?:---|\.\.\.)\n", text)
    title = re.search(r"(?m)^title: *[\"']?(.+?)[\"']? *$", about[1]) if about else None
    # In a story, a line end is kept, an indent is no code, and a dash or a number is no list.
    parser = MarkdownIt("commonmark", {"breaks": True}).disable(["code", "list"])
    return html_book(
        title[1] if title else path.stem, parser.render(text[about.end() if about else 0 :])
    )
