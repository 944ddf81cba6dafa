"""The code that a module runs: itself and all that it imports, found without running any."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from importlib.util import resolve_name
from itertools import accumulate
from pathlib import Path

from fictional_voices.provenance.contents import content_digest, is_litter
from fictional_voices.provenance.digests import digest
from fictional_voices.provenance.syntax import read_syntax

PACKAGE = Path(__file__).resolve().parents[1]
Locate = Callable[[str], Iterable[Path]]  # a top-level name, to the folders that it is in


def code_digest(*modules: str, package: Path = PACKAGE) -> str:
    """Of these modules of ours, those that they import, and the data files that they name."""

    def locate(name: str) -> list[Path]:
        return [package.parent] if name == package.name else []

    start = {name: file for module in modules for name, file in _files(module, locate)}
    code = set(imported(start, locate).values())
    data = {found for file in code for found in _data_beside(file)}
    return digest({f.relative_to(package).as_posix(): content_digest(f) for f in code | data})


def imported(start: Mapping[str, Path], locate: Locate) -> dict[str, Path]:
    """By module name, in order. An import inside a function counts."""
    found, waiting = dict(start), list(start)
    while waiting:
        file = found[module := waiting.pop()]
        parent = module if file.name == "__init__.py" else module.rpartition(".")[0]
        for written in read_syntax(file.read_bytes()).imports:
            try:
                files = dict(_files(resolve_name(written, parent), locate))
            except ImportError:  # a relative import outside a package
                continue
            waiting += files.keys() - found.keys()
            found = files | found
    return dict(sorted(found.items()))


def _files(name: str, locate: Locate) -> Iterator[tuple[str, Path]]:
    """Importing a.b.c runs a and a.b too; and c may be no module, but a name in a.b."""
    parts = name.split(".")
    for root in locate(parts[0]):
        for module in accumulate(parts, "{}.{}".format):
            path = root.joinpath(*module.split("."))
            files = (path.with_name(f"{path.name}.py"), path / "__init__.py")
            yield from ((module, file) for file in files if file.is_file())


def _data_beside(file: Path) -> Iterator[Path]:
    for entry in file.parent.iterdir():
        is_code = entry.suffix == ".py" or is_litter(entry.name) or (entry / "__init__.py").exists()
        if not is_code and entry.name in read_syntax(file.read_bytes()).strings:
            yield entry
