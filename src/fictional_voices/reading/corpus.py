"""From files and folders of any known format to one quote table."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import polars as pl

from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import Book
from fictional_voices.fiction.character import alias_map
from fictional_voices.fiction.names import mask_names
from fictional_voices.fiction.notes import add_note
from fictional_voices.fiction.quote_table import Roles, complete, works
from fictional_voices.fiction.traits import with_traits
from fictional_voices.provenance.digests import digest
from fictional_voices.reading.cast_table import read_cast, read_traits
from fictional_voices.reading.columns import Columns
from fictional_voices.reading.labels import settle_speakers
from fictional_voices.reading.registry import read_source
from fictional_voices.reading.search import find_sources
from fictional_voices.settings import Section
from fictional_voices.storage.folders import is_attributed

Predict = Callable[[Path, Book], pl.DataFrame]  # a book, to its quotes with predicted speakers


class NoDialogueError(VoicesError):
    """A short text in which attribution finds no speech, such as a note about a corpus."""


class Corpus(Section):
    path: str
    columns: Columns = Columns()
    aliases: str | None = None
    roles: Roles = Roles()
    mask_names: bool = False


def read_quotes(
    paths: Iterable[Path],
    columns: Columns | None = None,
    aliases: Path | None = None,
    roles: Roles | None = None,
    *,
    predict: Predict,
) -> pl.DataFrame:
    paths, left_out = list(paths), list[str]()
    if not paths:
        raise VoicesError("no file was given to read")
    merged = alias_map(read_cast(aliases)) if aliases else {}
    traits = read_traits(aliases) if aliases else {}
    sources = {source.resolve(): source for path in paths for source in find_sources(path)}
    found: dict[str, pl.DataFrame] = {}
    books: set[str] = set()

    def predicted(path: Path, book: Book) -> pl.DataFrame:
        books.add(digest(book.text))
        return predict(path, book)

    # Last, the results of `voices attribute`: their book may be here too, under a new name.
    results = {
        s: text for s in sources.values() if s not in paths and (text := _attributed_text(s))
    }
    for source in sorted(sources.values(), key=results.__contains__):
        if results.get(source) in books or (aliases and source.samefile(aliases)):
            continue
        try:
            read = _read(source, columns or Columns(), merged, predicted)
        except NoDialogueError as error:
            if source in paths:
                raise
            read = []  # a folder may also hold notes
            left_out.append(str(error))
        for quotes in read:
            work = name = quotes["work"][0]
            taken = {known.casefold() for known in found}
            if name.casefold() in taken:
                name = f"{work} ({source.as_posix()})"
            found[name] = complete(
                with_traits(quotes.with_columns(work=pl.lit(name)), traits), roles
            )
    if not found:
        raise VoicesError("\n".join(left_out) or f"{paths[0]}: there is no dialogue to read")
    first, *others = found.values()
    for reason in left_out:
        first = add_note(first, f"Left out of the folder: {reason}.")
    return pl.concat([first, *others])


def read_study_corpus(corpus: Corpus, predict: Predict) -> pl.DataFrame:
    aliases = Path(corpus.aliases) if corpus.aliases else None
    quotes = read_quotes(
        [Path(corpus.path)], corpus.columns, aliases, corpus.roles, predict=predict
    )
    return with_names_masked(quotes) if corpus.mask_names else quotes


def with_names_masked(quotes: pl.DataFrame) -> pl.DataFrame:
    masked = []
    for work in works(quotes).values():
        people = work.filter("character")
        aliases = people["aliases"].drop_nulls().unique().str.split(";").to_list()
        names = [*people["speaker"].unique(), *(name for names in aliases for name in names)]
        masked.append(work.with_columns(text=pl.Series(mask_names(work["text"].to_list(), names))))
    return pl.concat(masked)


def _read(
    source: Path, columns: Columns, aliases: Mapping[str, str], predict: Predict
) -> list[pl.DataFrame]:
    found = read_source(source, columns)
    if isinstance(found, Book):
        found = [predict(source, found)]
    if source.is_dir():  # PDNC settles its own speakers, whose names and roles a merge outdates
        return [settle_speakers(q.drop("name", "role"), aliases) if aliases else q for q in found]
    return [settle_speakers(quotes, aliases) for quotes in found if len(quotes)]


def _attributed_text(source: Path) -> str | None:
    """The digest of the book that this table was made from, if it is one of ours."""
    copy = source.parent / "book.txt"
    is_ours = is_attributed(source.parent) and copy.exists()
    return digest(copy.read_text("utf-8", "replace")) if is_ours else None
