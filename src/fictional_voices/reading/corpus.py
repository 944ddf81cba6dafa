"""From files and folders of any known format to one quote table."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import polars as pl

from fictional_voices.errors import VoicesError
from fictional_voices.fiction.character import alias_map
from fictional_voices.fiction.names import mask_names
from fictional_voices.fiction.quote_table import Roles, complete, works
from fictional_voices.reading.cast_table import read_cast
from fictional_voices.reading.columns import Columns
from fictional_voices.reading.labels import settle_speakers
from fictional_voices.reading.registry import read_source
from fictional_voices.reading.search import find_sources
from fictional_voices.settings import Section

Predict = Callable[[Path], pl.DataFrame]  # a book, to its quotes with predicted speakers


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
    predict: Predict | None = None,
) -> pl.DataFrame:
    """Without `predict`, a plain book is refused."""
    merged = alias_map(read_cast(aliases)) if aliases else {}
    sources = {source.resolve(): source for path in paths for source in find_sources(path)}
    found: dict[str, pl.DataFrame] = {}
    for source in sources.values():
        if aliases and source.samefile(aliases):
            continue
        for quotes in _read(source, columns or Columns(), merged, predict):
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
    source: Path, columns: Columns, aliases: Mapping[str, str], predict: Predict | None
) -> list[pl.DataFrame]:
    found = read_source(source, columns)
    if found is None:
        if predict is None:
            raise VoicesError(
                f"{source}: a plain book has no speakers. Run `voices attribute` on it, and put "
                "the quotes.csv that it writes in the corpus."
            )
        found = [predict(source)]
    if source.is_dir():  # PDNC settles its own speakers, whose names and roles a merge outdates
        return [settle_speakers(q.drop("name", "role"), aliases) if aliases else q for q in found]
    return [settle_speakers(quotes, aliases) for quotes in found if len(quotes)]
