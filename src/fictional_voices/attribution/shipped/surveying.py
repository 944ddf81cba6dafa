"""The shipped model. It reads a book once, and keeps what it made of it."""

from functools import cache, lru_cache
from pathlib import Path

from rich.console import Console

from fictional_voices.attribution.model import Model, Survey
from fictional_voices.attribution.shipped.kept_surveys import read_survey, write_survey
from fictional_voices.attribution.weights import read_weights
from fictional_voices.encoders.cache import module_version
from fictional_voices.encoders.transformer.inference.hardware import hardware_choices
from fictional_voices.fiction.book import Book
from fictional_voices.provenance.digests import digest
from fictional_voices.storage.cache_folder import cache_folder
from fictional_voices.storage.cache_limit import make_room, mark_used

WEIGHTS = Path(__file__).with_name("attribution.safetensors")


@cache
def shipped_model() -> Model:
    model: Model = read_weights(WEIGHTS)
    return model


def survey(book: Book) -> Survey:
    return _survey(book.text, tuple(book.chapter_starts))


@lru_cache(maxsize=1)
def _survey(text: str, chapter_starts: tuple[int, ...]) -> Survey:
    book, model = Book("", text, list(chapter_starts)), shipped_model()
    precisions = [(choice.kind, choice.precision) for choice in hardware_choices()]
    key = digest(text, chapter_starts, precisions, module_version(__name__))  # the weights too
    path = cache_folder() / "surveys" / f"{key}.safetensors"
    mark_used(path)
    if (found := read_survey(path, book)) is None:
        with Console(stderr=True).status("Reading the book"):  # shown on a terminal only
            write_survey(path, found := model.survey(*model.parser.read(book)))
        make_room(path)
    return found
