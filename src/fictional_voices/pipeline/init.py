"""Lay out a study in a folder, without overwriting anything."""

import json
import re
import subprocess
from functools import partial
from pathlib import Path

import polars as pl

from fictional_voices.attribution.readable import require_readable
from fictional_voices.attribution.text.marks import quoted_spans
from fictional_voices.corrections.finding import folder_of
from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import Book, quote_text
from fictional_voices.fiction.character import UNKNOWN
from fictional_voices.fiction.language import is_english
from fictional_voices.fiction.quote_table import texts_by_work
from fictional_voices.pipeline.defaults import TEMPLATE, default_params
from fictional_voices.pipeline.git import git
from fictional_voices.pipeline.pin import PIN
from fictional_voices.pipeline.requirement import caveat, requirement
from fictional_voices.pipeline.study_files import (
    MERGED,
    REQUIREMENTS,
    new_pin,
    starting_files,
    versioned_files,
    with_lines,
    with_requirement,
)
from fictional_voices.provenance.contents import files_in
from fictional_voices.reading.columns import Columns
from fictional_voices.reading.corpus import read_quotes
from fictional_voices.reading.registry import files_beside
from fictional_voices.reading.search import find_sources
from fictional_voices.settings import PARAMS
from fictional_voices.storage.files import write_bytes
from fictional_voices.storage.folders import record_files, results_for

# A project that has its own keeps them.
_OPTIONAL = ("README.md", ".gitignore", ".dvc/config", "study.yml")
_NO_DOWNLOAD = ["ngram", "delta", "quote_count", "noise"]


def create_study(
    folder: Path, corpus: Path | None = None, offline: bool = False, columns: Columns | None = None
) -> list[str]:
    """Returns what the user should be told. `offline` lists no pretrained encoder."""
    git("--version")
    params, copies = (TEMPLATE / "params.yaml").read_text("utf-8"), dict[str, Path]()
    where = default_params().corpus.path
    if corpus is None:
        local = Path(default_params().sources["pdnc"].local or "")
        params = _set(params, "local", (local.resolve() if local.is_dir() else local).as_posix())
    else:
        corrected: dict[Path, Path] = {}
        quotes = read_quotes([corpus], columns, predict=partial(_unattributed, corrected))
        english = all(map(is_english, texts_by_work(quotes).values()))
        where, copies = _place_corpus(folder, corpus, corrected)
        params = _own_corpus(params, where, pretrained=english and not offline)
        params = _set(params, "columns", (columns or Columns()).model_dump(exclude_defaults=True))

    files = versioned_files() | starting_files()
    files |= {name: file.read_bytes() for name, file in copies.items()}
    files |= {PARAMS.name: params.encode(), PIN.name: new_pin().as_bytes()}
    own = {name: (folder / name).read_bytes() for name in files if (folder / name).exists()}
    for name in own:
        if own[name] != files[name] and not name.endswith(_OPTIONAL + MERGED):
            raise VoicesError(f"{folder / name} already exists; nothing was written")
    files |= own | {name: with_lines(own[name], files[name]) for name in MERGED if name in own}
    line = requirement()
    files[REQUIREMENTS] = with_requirement(folder / REQUIREMENTS, line)
    for name, data in files.items():
        if data != own.get(name):
            write_bytes(folder / name, data)
    if not (folder / ".git").exists():
        subprocess.run(["git", "init", "--quiet", "--initial-branch=main"], cwd=folder, check=True)
    told = [f"Made a study in {folder}; its corpus is {folder / where}.", caveat(line)]
    told += [f"Added lines to {folder / name}." for name in own if own[name] != files[name]]
    return list(filter(None, told))


def _unattributed(corrected: dict[Path, Path], path: Path, book: Book) -> pl.DataFrame:
    """Enough to see that a book can be read; and it notes where the book's corrections are."""
    require_readable(path, book)
    texts = [quote_text(book.text, [span]) for span in quoted_spans(book.text)]
    if place := folder_of(path, book.text):
        corrected[path.resolve()] = place
    return pl.DataFrame({"work": path.stem, "chapter": 1, "speaker": UNKNOWN, "text": texts})


def _place_corpus(
    folder: Path, corpus: Path, corrected: dict[Path, Path]
) -> tuple[str, dict[str, Path]]:
    """A corpus inside the study stays where it is; one outside is copied to `corpus/`."""
    corpus, folder = corpus.resolve(), folder.resolve()
    if folder in corpus.parents:
        return corpus.relative_to(folder).as_posix(), {}
    if corpus == folder or corpus in folder.parents:
        raise VoicesError(f"the study cannot be inside its corpus, {corpus}: choose another folder")
    sources = find_sources(corpus)
    base = sources[0].parent if corpus.is_file() or sources == [corpus] else corpus
    files = (file for source in sources for file in [*files_in(source), *files_beside(source)])
    inside = (file for file in files if file.is_relative_to(base))
    copies = {file.relative_to(base): file for file in inside}
    for book, place in corrected.items():
        beside = (book.parent / results_for(book)).relative_to(base)
        copies |= {beside / file.name: file for file in record_files(place)}
    return "corpus", {f"corpus/{name.as_posix()}": file for name, file in copies.items()}


def _own_corpus(params: str, path: str, pretrained: bool) -> str:
    run = default_params().run
    encoders = run.encoders if pretrained else _NO_DOWNLOAD
    changes = {"path": path, "fetch": [], "attribute": [], "encoders": encoders}
    for key, value in changes.items():
        params = _set(params, key, value)
    return params


def _set(params: str, key: str, value: object) -> str:
    """Change the first indented `key`, keeping the file's comments."""
    written = json.dumps(value, ensure_ascii=False)
    written = written.replace('"', "") if isinstance(value, list) else written
    pattern = rf"(?m)^( +{key}: )[^#\n]*?( #.*)?$"
    return re.sub(pattern, lambda m: m[1] + written + (m[2] or ""), params, count=1)
