"""From files and folders of any known format to one quote table."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import polars as pl

from fictional_voices.core.config import Columns, Corpus, Roles
from fictional_voices.core.errors import VoicesError
from fictional_voices.core.quotes import complete, works
from fictional_voices.corpus.cast import mask_names
from fictional_voices.corpus.find import BOOKS, SUFFIXES, find_sources
from fictional_voices.corpus.readers.booknlp import read_booknlp
from fictional_voices.corpus.readers.pdnc import read_novel
from fictional_voices.corpus.readers.table import has_dialogue_header, read_table
from fictional_voices.corpus.readers.tei.speeches import read_tei
from fictional_voices.corpus.speakers import alias_map, read_cast, settle_speakers
from fictional_voices.corpus.tables import grid
from fictional_voices.corpus.turns import equal_runs

ReadBook = Callable[[Path], pl.DataFrame]


def read_quotes(
    paths: Iterable[Path],
    columns: Columns | None = None,
    aliases: Path | None = None,
    roles: Roles | None = None,
    read_book: ReadBook | None = None,
) -> pl.DataFrame:
    """`read_book` predicts the speakers of a plain book; without it such a book is refused."""
    merged = alias_map(read_cast(aliases)) if aliases else {}
    sources = {source.resolve(): source for path in paths for source in find_sources(path)}
    found: dict[str, pl.DataFrame] = {}
    for source in sources.values():
        if aliases and source.samefile(aliases):
            continue
        for quotes in _read(source, columns or Columns(), merged, read_book):
            work = name = quotes["work"][0]
            taken = {known.casefold() for known in found}
            if name.casefold() in taken:
                name = f"{work} ({source.as_posix()})"
            found[name] = complete(quotes.with_columns(work=pl.lit(name)), roles)
    if not found:
        raise VoicesError("there is no dialogue to read")
    return pl.concat(found.values())


def read_study_corpus(corpus: Corpus) -> pl.DataFrame:
    aliases = Path(corpus.aliases) if corpus.aliases else None
    quotes = read_quotes([Path(corpus.path)], corpus.columns, aliases, corpus.roles)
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
    source: Path, columns: Columns, aliases: Mapping[str, str], read_book: ReadBook | None
) -> list[pl.DataFrame]:
    suffix = source.suffix.lower()
    if source.is_dir():
        quotes = read_novel(source).quotes
        quotes = quotes if quotes["chapters"][0] > 1 else equal_runs(quotes)
        return [settle_speakers(quotes.drop("name", "role"), aliases) if aliases else quotes]
    if suffix in (".xml", ".tei"):
        found = read_tei(source)
    elif suffix == ".quotes":
        found = read_booknlp(source)
    elif suffix in grid.SUFFIXES or (suffix == ".txt" and has_dialogue_header(source, columns)):
        found = read_table(source, columns)
    elif suffix in BOOKS and read_book:
        found = [read_book(source)]
    elif suffix in BOOKS:
        raise VoicesError(
            f"{source}: a plain book has no speakers. Run `voices attribute` on it, and put "
            "the quotes.csv that it writes in the corpus."
        )
    else:
        raise VoicesError(f"{source}: unknown format; known are {', '.join(SUFFIXES)}")
    return [settle_speakers(quotes, aliases) for quotes in found if len(quotes)]
