"""Everything that a user's class is made from."""

import glob
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from importlib.metadata import packages_distributions, version
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from fictional_voices.encoders.custom.scope import Scope, is_installed
from fictional_voices.provenance.imports import PACKAGE, imported
from fictional_voices.provenance.syntax import read_syntax


@dataclass(frozen=True)
class Dependencies:
    paths: list[Path]  # files and folders, in an order that is the same on every machine
    libraries: dict[str, str]  # the versions of those that it imports


def find_dependencies(module: ModuleType, options: object, scope: Scope) -> Dependencies:
    """The sources overlap, since none is whole: a compiled library opens files unseen."""
    file, libraries = Path(str(module.__file__)), set[str]()

    def locate(name: str) -> list[Path]:
        places = _places(name)
        if name == module.__name__.partition(".")[0] or not all(map(is_installed, places)):
            return [place.parent for place in places]
        libraries.update([name] if places else [])
        return []

    with scope.entered():
        code = imported({module.__name__: file}, locate).values()
    paths = [*_home(file), *code, *_named(options), *_written_in(code), *scope.opened()]
    paths += [PACKAGE] if PACKAGE.name in libraries else []
    return Dependencies(list(dict.fromkeys(paths)), _versions(libraries))


def _places(name: str) -> list[Path]:
    try:
        spec = find_spec(name)
    except ValueError:  # __main__
        return []
    if spec and spec.submodule_search_locations is not None:
        return list(map(Path, spec.submodule_search_locations))
    return [Path(str(spec.origin))] if spec and spec.has_location else []


def _home(file: Path) -> list[Path]:
    """The study's folder that the class is in: all of `custom/`, as a rule."""
    inside = [folder for folder in file.parents if folder.parent == Path.cwd()]
    return [] if is_installed(file) else inside


def _named(option: object) -> Iterator[Path]:
    """What the options name or match, at any depth. "." and "/" are taken as plain text."""
    if isinstance(option, Mapping):
        yield from _named(list(option.values()))
    elif isinstance(option, list | tuple):
        yield from (path for item in option for path in _named(item))
    elif isinstance(option, str) and option.isprintable() and any(map(str.isalnum, option)):
        name = os.path.expanduser(option)  # noqa: PTH111
        # Without a slash, "[a-z]*" is more likely a regular expression than a set of files.
        patterns = [glob.escape(name), *[name] * ("/" in name)]
        matches = {found for p in patterns for found in glob.glob(p, recursive=True)}  # noqa: PTH207
        paths = (Path(match).absolute() for match in sorted(matches))
        yield from (path for path in paths if not Path.cwd().is_relative_to(path.resolve()))


def _written_in(code: Iterable[Path]) -> Iterator[Path]:
    """Paths in the code's own strings, for what a compiled library opens.

    Plain text is left out: Python opens that itself, and it is often the class's own log.
    """
    texts = {text for file in code for text in read_syntax(file.read_bytes()).strings}
    for text in sorted(t for t in texts if not t.startswith(("/", "~"))):
        for path in _named(text):
            is_data = "/" in text if path.is_dir() else path.suffix not in ("", ".log", ".txt")
            if is_data:
                yield path


def _versions(modules: set[str]) -> dict[str, str]:
    others = modules - sys.stdlib_module_names - {PACKAGE.name}
    provided = packages_distributions() if others else {}
    return {name: version(name) for module in others for name in provided.get(module, ())}
