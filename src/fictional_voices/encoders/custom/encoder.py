"""Wraps any class with `encode(texts)`, named as `file.py:Class` or `module:Class`."""

import inspect
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import numpy as np
from pydantic import StringConstraints

from fictional_voices.encoders.base import Encoder, EncoderSettings, Progress
from fictional_voices.encoders.custom.dependencies import Dependencies, find_dependencies
from fictional_voices.encoders.custom.scope import Scope
from fictional_voices.errors import VoicesError
from fictional_voices.provenance.contents import content_digest
from fictional_voices.provenance.digests import digest
from fictional_voices.vectors import Vectors

if TYPE_CHECKING:
    import polars as pl


class PythonClass(EncoderSettings):
    family: Literal["python"] = "python"
    target: Annotated[str, StringConstraints(pattern=r"^.+:\w+$")]  # module or file, and class
    options: dict[str, Any] = {}

    def build(self) -> "CustomEncoder":
        return CustomEncoder(self)

    def inputs(self) -> list[Path]:
        return self.build().dependencies.paths


class CustomEncoder(Encoder):
    settings: PythonClass

    def __init__(self, settings: PythonClass) -> None:
        self.settings, self._scope = settings, Scope()
        source, _, name = settings.target.rpartition(":")
        try:
            self._module = self._scope.load(source)
            self._class = getattr(self._module, name)
            inspect.signature(self._class).bind(**settings.options)
        except (ImportError, OSError, AttributeError, TypeError, SyntaxError) as error:
            raise VoicesError(f"cannot use {settings.target}: {error}") from None
        if not hasattr(self._class, "encode"):
            raise VoicesError(f"{settings.target} has no method encode(texts)")

    @cached_property
    def _instance(self) -> Any:
        with self._scope.entered():
            return self._class(**self.settings.options)

    def load(self) -> None:
        _ = self._instance

    @cached_property
    def dependencies(self) -> Dependencies:
        self.load()  # to see what its constructor opens
        return find_dependencies(self._module, self.settings.options, self._scope)

    def _fit(self, quotes: "pl.DataFrame") -> None:
        if not hasattr(self._class, "fit"):
            raise VoicesError(f"{self.settings.target} has no method fit(quotes) to train it by")
        self._call("fit", quotes.clone())

    def _encode(self, texts: list[str], progress: Progress) -> Vectors:
        return np.asarray(self._call("encode", texts), np.float32)

    def _call(self, method: str, argument: object) -> Any:
        known = [path.resolve() for path in self.dependencies.paths]
        with self._scope.entered():
            result = getattr(self._instance, method)(argument)
        for path in map(Path.resolve, self._scope.opened()):
            # A folder may be listed on the way to a file that is known.
            if not any(path.is_relative_to(k) or k.is_relative_to(path) for k in known):
                raise VoicesError(
                    f"{self.settings.target} opens {path} in {method}(), so a change to it "
                    "would go unseen. Name it in `options`, or move it beside the class."
                )
        return result

    @cached_property
    def provenance(self) -> dict[str, object]:
        source = digest([content_digest(path) for path in self.dependencies.paths])
        return self.settings.model_dump(mode="json") | {"source": source}

    @property
    def fingerprint(self) -> object:
        return self.provenance, self.dependencies.libraries
