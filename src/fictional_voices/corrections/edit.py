"""An edit made in the review page. It holds what it replaced, so that it can be undone."""

from pydantic import BaseModel

from fictional_voices.corrections.record import CastChange, Cells
from fictional_voices.fiction.book import Quote, Span, whole_span


class Said(BaseModel):
    """A quote, and what the user has said of it."""

    parts: Quote
    speaker: str = ""
    cells: Cells = {}

    @property
    def span(self) -> Span:
        return whole_span(self.parts)


class Edit(BaseModel):
    edition: str
    before: list[Said] = []
    after: list[Said] = []
    cast: list[CastChange] = []
    table_saved: int | None = None  # quotes.csv's time stamp then, which says who came later

    @property
    def inverse(self) -> "Edit":
        cast = [(after, before) for before, after in self.cast]
        return Edit(edition=self.edition, before=self.after, after=self.before, cast=cast)
