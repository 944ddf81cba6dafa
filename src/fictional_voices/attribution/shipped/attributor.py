"""The shipped model as an `Attributor`. It imports the model, and so torch, on first use."""

from fictional_voices.attribution.arrays import PersonIds
from fictional_voices.attribution.attributor import Guess, Proposal
from fictional_voices.fiction.book import Book, Quote
from fictional_voices.fiction.character import Character


class _Shipped:
    def propose(self, book: Book) -> Proposal:
        from fictional_voices.attribution.shipped.surveying import survey

        return survey(book).proposal

    def guess(
        self, book: Book, quotes: list[Quote], cast: list[Character], known: PersonIds
    ) -> Guess:
        from fictional_voices.attribution.shipped.surveying import shipped_model, survey

        return shipped_model().guess(survey(book), quotes, cast, known)


SHIPPED = _Shipped()
