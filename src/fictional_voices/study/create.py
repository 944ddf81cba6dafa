"""Lay out a study in a folder, without overwriting anything."""

import json
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from fictional_voices.core.config import Columns
from fictional_voices.core.errors import VoicesError
from fictional_voices.core.files import write_bytes
from fictional_voices.core.language import is_english
from fictional_voices.core.quotes import texts_by_work
from fictional_voices.corpus.find import find_sources
from fictional_voices.corpus.read import read_quotes
from fictional_voices.study.defaults import PACKAGE, SHARED, default_params, template_root

_IGNORED = "/data/*\n!/data/pdnc.sha256\n/report/\n/dvc_plots/\n.venv/\n__pycache__/\n"
_NO_DOWNLOAD = ["ngram", "delta", "quote_count", "noise"]


def create_study(
    folder: Path, corpus: Path | None = None, offline: bool = False, columns: Columns | None = None
) -> str:
    """Returns where the study keeps its corpus. `offline` lists no pretrained encoder."""
    if not shutil.which("git"):
        raise VoicesError("a study needs git, which is not installed")
    root = template_root()
    files = {file.relative_to(root): file for name in SHARED for file in _files(root / name)}
    # The study holds its own copy of the code, so that DVC can tell when that changes.
    files |= {
        "src" / file.relative_to(PACKAGE.parent): file
        for file in _files(PACKAGE)
        if file.relative_to(PACKAGE).parts[:2] != ("study", "template")
    }
    params = (root / "params.yaml").read_text("utf-8")
    where = default_params().corpus.path
    if corpus is None:
        local = Path(default_params().sources["pdnc"].local or "")
        params = _set(params, "local", (local.resolve() if local.is_dir() else local).as_posix())
    else:
        english = all(map(is_english, texts_by_work(read_quotes([corpus], columns)).values()))
        where, copies = _place_corpus(folder, corpus)
        files |= copies
        params = _own_corpus(params, where, pretrained=english and not offline)
        params = _set(params, "columns", (columns or Columns()).model_dump(exclude_defaults=True))
    contents = {name: file.read_bytes() for name, file in files.items()}
    contents[Path("params.yaml")] = params.encode()
    # These only configure git and DVC: a project that has its own keeps them.
    optional = {
        Path(".gitignore"): _IGNORED.encode(),
        Path(".dvc/.gitignore"): b"/config.local\n/tmp\n/cache\n",
    }
    optional |= {
        Path(n): contents.pop(Path(n)) for n in (".gitattributes", ".dvcignore", ".dvc/config")
    }

    for name, data in contents.items():
        if (folder / name).exists() and (folder / name).read_bytes() != data:
            raise VoicesError(f"{folder / name} already exists; nothing was written")
    for name, data in (contents | optional).items():
        if not (folder / name).exists():
            write_bytes(folder / name, data)
    if not (folder / ".git").exists():
        subprocess.run(["git", "init", "--quiet", "--initial-branch=main"], cwd=folder, check=True)
    return where


def _files(path: Path) -> Iterator[Path]:
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        if file.is_file() and "__pycache__" not in file.parts:
            yield file


def _place_corpus(folder: Path, corpus: Path) -> tuple[str, dict[Path, Path]]:
    """A corpus inside the study stays where it is; one outside is copied to `corpus/`."""
    corpus, folder = corpus.resolve(), folder.resolve()
    if folder in corpus.parents:
        return corpus.relative_to(folder).as_posix(), {}
    if corpus == folder or corpus in folder.parents:
        raise VoicesError(f"the study cannot be inside its corpus, {corpus}: choose another folder")
    sources = find_sources(corpus)
    files = [file for source in sources for file in _files(source)]
    for source in sources:
        beside = [
            source.with_suffix(s) for s in (".entities", ".txt") if source.suffix == ".quotes"
        ]
        files += [file for file in [*beside, corpus / "PDNC-Novel-Index.csv"] if file.is_file()]
    base = sources[0].parent if corpus.is_file() or sources == [corpus] else corpus
    return "corpus", {"corpus" / file.relative_to(base): file for file in files}


def _own_corpus(params: str, path: str, pretrained: bool) -> str:
    run = default_params().run
    encoders = run.encoders if pretrained else _NO_DOWNLOAD
    changes = {
        "path": path,
        "fetch": [],
        "train": [],
        "attribute": [],
        "encoders": encoders,
        "weights": None,
    }
    for key, value in changes.items():
        params = _set(params, key, value)
    return params


def _set(params: str, key: str, value: object) -> str:
    """Change the first indented `key`, keeping the file's comments."""
    written = json.dumps(value, ensure_ascii=False)
    written = written.replace('"', "") if isinstance(value, list) else written
    pattern = rf"(?m)^( +{key}: )[^#\n]*?( #.*)?$"
    return re.sub(pattern, lambda m: m[1] + written + (m[2] or ""), params, count=1)
