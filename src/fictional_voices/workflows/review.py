"""`voices review`: the slow work that the page asks for, each as its own command does it."""

from dataclasses import dataclass
from pathlib import Path

from fictional_voices.attribution.attributor import Attribution, Attributor
from fictional_voices.attribution.shipped.attributor import SHIPPED
from fictional_voices.corrections.folder import BookFolder
from fictional_voices.fiction.book import Book
from fictional_voices.provenance.digests import digest
from fictional_voices.storage.folders import exclusive
from fictional_voices.workflows.attribute import attribute_in, open_revision, write_revised
from fictional_voices.workflows.predict import Attributed, as_corpus


@dataclass(frozen=True)
class BookJobs:
    out: Path
    path: Path
    book: Book
    encoder: str | None = None
    attributor: Attributor = SHIPPED

    def prepare(self) -> list[str]:
        """A book that is attributed already is shown before the model has loaded."""
        latest = BookFolder(self.out).store.latest
        if latest and latest.edition == digest(self.book.text):
            return []
        return list(attribute_in(self.out, self.path, self.book, attributor=self.attributor).notes)

    def tables_are_edited(self) -> bool:
        return BookFolder(self.out).is_saved_since

    def revise(self) -> Attribution:
        """The lock is held only to write, so that other commands can run beside the page."""
        revision = open_revision(self.out, self.path, self.book, self.attributor)
        revised = revision.attribute(self.path.stem)
        with exclusive(self.out):
            write_revised(revision, revised, self.path)
        return revised.attribution

    def export(self, form: str) -> list[str]:
        from fictional_voices.export.forms import known_form
        from fictional_voices.workflows.export import export_latest

        return export_latest(self.out, self.path, self.book, [known_form(form)])

    def report(self) -> bytes:
        from fictional_voices.workflows.analyse import analyse_quotes

        latest = BookFolder(self.out).store.latest
        assert latest
        quotes = as_corpus(Attributed.of(self.book, latest))
        analyse_quotes(quotes, self.encoder, self.out, has_book=True)
        return (self.out / "report.html").read_bytes()
