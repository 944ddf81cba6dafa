"""The book and its draft as the page is sent them."""

from typing import Any

from fictional_voices.fiction.book import Book, paragraphs
from fictional_voices.report.book_page import DOUBTFUL
from fictional_voices.review.draft import Draft
from fictional_voices.review.questions import errors_left

Message = dict[str, Any]


def book_view(book: Book) -> Message:
    chapters = [{"start": c.start, "heading": c.heading} for c in book.chapters]
    return {
        "title": book.title,
        "text": book.text,
        "paragraphs": paragraphs(book.text),
        "chapters": chapters,
        "doubtful": DOUBTFUL,
    }


def draft_view(draft: Draft, shown: Draft | None = None) -> Message:
    """What differs from the draft that the page has."""
    before = shown.lines if shown else {}
    changed = (line for span, line in draft.lines.items() if before.get(span) != line)
    return {
        "lines": [
            {
                "parts": line.parts,
                "speaker": line.speaker,
                "confidence": line.confidence,
                "confirmed": line.is_confirmed,
                "likely": line.likely,
            }
            for line in changed
        ],
        "gone": list(before.keys() - draft.lines.keys()),
        "cast": [row.model_dump(exclude={"cells"}) for row in draft.people.values()],
        "errors": round(errors_left(draft)),
    }
