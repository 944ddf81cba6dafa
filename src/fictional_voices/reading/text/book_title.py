"""A title for a work that states none."""

import re

from fictional_voices.fiction.book import Book, paragraphs

_SMALL = frozenset("a an and at by for from in of on or the to with".split())


def title_of(book: Book) -> str | None:
    """Its first paragraph, if that is a few words that stand before the first chapter."""
    start, end = next(iter(paragraphs(book.text[:20_000])), (0, 0))
    line = book.text[start:end].strip("#*_ \n")
    is_short = 0 < len(line.split()) <= 8 and "\n" not in line
    is_heading = len(book.chapter_starts) > 1 and book.chapter_starts[0] < end
    words = [word for word in re.findall(r"[^\W\d_][\w'’]*", line) if word.lower() not in _SMALL]
    is_titled = words and all(word[0].isupper() for word in words) and line[-1].isalnum()
    is_division = re.match(r"(?i)(chapter|book|part|volume|contents|preface|prologue)\b", line)
    return _cased(line) if is_short and is_titled and not is_heading and not is_division else None


def from_file_name(stem: str) -> str:
    """`1400_great_expectations` and `GreatExpectations` are Great Expectations."""
    bare = re.sub(r"^\d+_(?=\D)|(?<=\D)[_-]\d{2,}-[08]$", "", stem)
    if " " not in bare:
        bare = re.sub(r"[_-]+|(?<=[a-z])(?<!Mc)(?<!Mac)(?=[A-Z])|(?<=^A)(?=[A-Z][a-z])", " ", bare)
    return _cased(bare).strip() or stem


def _cased(title: str) -> str:
    shouts = title.isupper() and len(title) > 4
    words = [w.lower() if shouts and w.strip("IVX") else w for w in title.split()]
    return " ".join(
        word.lower() if n and word.lower() in _SMALL else word[0].upper() + word[1:]
        for n, word in enumerate(words)
    )
