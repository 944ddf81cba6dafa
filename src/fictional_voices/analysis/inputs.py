"""`read_corpus` and `load_encoder`."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import polars as pl

from fictional_voices.core import config
from fictional_voices.core.errors import VoicesError, suggest
from fictional_voices.corpus.read import ReadBook, read_quotes
from fictional_voices.encoders.base import Encoder
from fictional_voices.encoders.registry import build_encoder
from fictional_voices.encoders.transformer.checkpoint import find_checkpoint
from fictional_voices.study.defaults import default_params

Place = str | PathLike[str]


def read_corpus(
    path: Place | Sequence[Place],
    *,
    speaker: str | None = None,
    text: str | None = None,
    chapter: str | Sequence[str] = (),
    work: str | None = None,
    aliases: Place | None = None,
) -> pl.DataFrame:
    """The quote table of files or folders: one row a quote, in reading order.

    `speaker`, `text`, `chapter` and `work` name a table's columns where they are not the
    usual ones. `aliases` is a table of `name` and `aliases` that merges speakers.
    """
    paths = [path] if isinstance(path, str | PathLike) else path
    chapters = (chapter,) if isinstance(chapter, str) else tuple(chapter)
    columns = config.Columns(speaker=speaker, text=text, chapter=chapters, work=work)
    merges = Path(aliases) if aliases else None
    return read_quotes(map(Path, paths), columns, merges, read_book=book_reader())


def book_reader(folder: Path | None = None, nested: bool = False) -> ReadBook:
    """Predicts a plain book's speakers; with a `folder`, keeps them there to be corrected."""

    def read(path: Path) -> pl.DataFrame:
        from fictional_voices.analysis import books  # imports torch

        out = folder / path.stem if folder and nested else folder
        return books.as_quote_table(books.attribute(path, out, reuse=True))

    return read


def load_encoder(name_or_model: Place) -> Encoder:
    """A built-in encoder by name, or a model by its hub name or folder."""
    name, built_in = str(name_or_model), default_params().encoders
    if name in built_in:
        settings = built_in[name]
        if isinstance(settings, config.Voice):  # a study's own fold weights are not here
            settings = settings.model_copy(update={"weights": None})
        return build_encoder(settings)
    if "/" not in name and not Path(name).is_dir():
        raise VoicesError(
            f"no encoder '{name}'{suggest(name, list(built_in))} "
            "(a hub model is given as owner/name)"
        )
    checkpoint = find_checkpoint(name, None)
    if (checkpoint.folder / "modules.json").exists():
        return build_encoder(config.SentenceModel(model=name))
    if checkpoint.read_json("config.json").get("model_type") == "LUAR":
        return build_encoder(config.LuarModel(model=name))
    return build_encoder(config.PlainModel(model=name))
