"""Small pieces of the report's English."""

import re
from collections.abc import Iterable, Iterator

from markupsafe import Markup

from fictional_voices.fiction.excerpts import OMISSION
from fictional_voices.fiction.traits import GENDER


def listed(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def chapter(label: str) -> str:
    return f"chapter {label}" if label[:1].isdigit() else label


def group(column: str, name: str) -> str:
    return {"F": "women", "M": "men"}.get(name, name) if column == GENDER else name


def printed(text: str) -> Markup:
    """With a plain text's `_italics_` as italics."""
    pieces = re.split(r"_([^_]+)_", text)
    return Markup().join(
        Markup("<i>{}</i>").format(p) if n % 2 else p for n, p in enumerate(pieces)
    )


def in_context(context: str, quoted: str) -> Iterator[Markup]:
    """Each paragraph, with the quoted words marked."""
    marked = Markup()
    for piece in quoted.split(OMISSION):
        before, found, context = context.partition(piece)
        marked += printed(before) + (
            Markup("<mark>{}</mark>").format(printed(found)) if found else ""
        )
    yield from (marked + printed(context)).split("\n")
