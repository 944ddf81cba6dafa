"""Run a user's code with its own modules and import path, and note the files that it opens."""

import importlib
import importlib.util
import os
import site
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from fictional_voices.provenance.contents import is_litter
from fictional_voices.provenance.imports import PACKAGE
from fictional_voices.storage.cache_folder import cache_folder

_ENTERED: list["Scope"] = []


class Scope:
    """Apart from every other, so that two `helpers.py`, or two edits of one, never mix."""

    def __init__(self) -> None:
        self._folders = [Path.cwd()]  # where the user's files are
        self._path = [str(Path.cwd()), *sys.path]
        self._modules: dict[str, ModuleType] = {}
        self._read, self._written = set[str](), set[str]()

    def load(self, source: str) -> ModuleType:
        importlib.invalidate_caches()
        if not source.endswith(".py"):
            with self.entered():
                return importlib.import_module(source)
        path = Path(source).resolve()
        spec = importlib.util.spec_from_file_location(f"voices_custom_{path.stem}", path)
        assert spec and spec.loader
        self._folders.append(path.parent)
        self._path.append(str(path.parent))
        module = self._modules[spec.name] = importlib.util.module_from_spec(spec)
        with self.entered():
            spec.loader.exec_module(module)
        return module

    @contextmanager
    def entered(self) -> Iterator[None]:
        _listen()
        before, outer = set(sys.modules), (sys.path, sys.dont_write_bytecode)
        # Bytecode is told from its source by size and the second, which a quick edit can keep.
        sys.path, sys.dont_write_bytecode = self._path, True
        sys.modules.update(self._modules)
        _ENTERED.append(self)
        try:
            yield
        finally:
            _ENTERED.remove(self)
            own = [name for name in sys.modules.keys() - before if self._is_own(sys.modules[name])]
            self._modules |= {name: sys.modules.pop(name) for name in own}
            self._path = sys.path
            sys.path, sys.dont_write_bytecode = outer

    def opened(self) -> list[Path]:
        """The user's files and folders that it has read, less any that it wrote."""
        searched = {os.path.abspath(folder) for folder in self._path}  # noqa: PTH100
        paths = map(Path, self._read - self._written - searched)
        return sorted(path for path in paths if self._is_users(path) and path.exists())

    def note(self, path: str, writing: bool) -> None:
        if Path(path).parent.name == "__pycache__":
            path = str(Path(path).parents[1] / f"{Path(path).name.partition('.')[0]}.py")
        (self._written if writing else self._read).add(path)

    def _is_own(self, module: ModuleType) -> bool:
        about = getattr(module, "__dict__", {})  # a lazy module would import on `getattr`
        places = [about["__file__"]] if about.get("__file__") else about.get("__path__", ())
        return any(self._is_users(Path(place)) for place in places)

    def _is_users(self, path: Path) -> bool:
        inside = (path.relative_to(f).parts for f in self._folders if path.is_relative_to(f))
        visible = any(parts and not any(map(is_litter, parts)) for parts in inside)
        return (
            visible
            and not is_installed(path)
            and not path.is_relative_to(cache_folder().absolute())
        )


def in_users_code() -> bool:
    return bool(_ENTERED)


def is_installed(path: Path) -> bool:
    """Part of Python, of a library, or of this package."""
    return any(map(path.resolve().is_relative_to, _installations()))


@cache
def _installations() -> list[Path]:
    folders = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    return [PACKAGE, *(Path(folder).resolve() for folder in folders)]


@cache  # an audit hook cannot be removed, so there is only ever one
def _listen() -> None:
    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        wanted = _ENTERED and event in ("open", "os.listdir", "os.scandir")
        if wanted and isinstance(arguments[0], str | bytes | os.PathLike):
            writing = event == "open" and bool(arguments[2] & (os.O_WRONLY | os.O_CREAT))
            _ENTERED[-1].note(os.path.abspath(os.fsdecode(arguments[0])), writing)  # noqa: PTH100

    sys.addaudithook(hook)
