"""A user's own Python class as an encoder."""

import importlib
import importlib.util
import inspect
import sys
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from fictional_voices.core.config import PythonClass
from fictional_voices.core.errors import VoicesError
from fictional_voices.core.files import file_digest
from fictional_voices.core.vectors import Vectors
from fictional_voices.encoders.base import Encoder, Progress


class CustomEncoder(Encoder):
    """Wraps any class with `encode(texts)`, named as `file.py:Class` or `module:Class`."""

    settings: PythonClass

    def __init__(self, settings: PythonClass) -> None:
        self.settings = settings
        source, _, name = settings.target.rpartition(":")
        try:
            self._class = getattr(_import(source), name)
            inspect.signature(self._class).bind(**settings.options)
        except (ImportError, OSError, AttributeError, TypeError, SyntaxError) as error:
            raise VoicesError(f"cannot use {settings.target}: {error}") from None
        if not hasattr(self._class, "encode"):
            raise VoicesError(f"{settings.target} has no method encode(texts)")

    @cached_property
    def _instance(self) -> Any:
        return self._class(**self.settings.options)

    def load(self) -> None:
        _ = self._instance

    def _encode(self, texts: list[str], progress: Progress) -> Vectors:
        return np.asarray(self._instance.encode(texts), np.float32)

    @cached_property
    def provenance(self) -> dict[str, object]:
        # The class may import its neighbours, or read a file that an option names.
        files = sorted(Path(inspect.getfile(self._class)).parent.glob("*.py"))
        options = self.settings.options.values()
        files += [Path(o) for o in options if isinstance(o, str) and Path(o[:250]).is_file()]
        source = {file.name: file_digest(file) for file in files}
        return self.settings.model_dump(mode="json") | {"source": source}


def _import(source: str) -> ModuleType:
    if not source.endswith(".py"):
        return importlib.import_module(source)
    path = Path(source).resolve()
    spec = importlib.util.spec_from_file_location(f"voices_custom_{path.stem}", path)
    assert spec and spec.loader
    sys.path.append(str(path.parent))
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
