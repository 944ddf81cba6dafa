"""Settings as typed models, read from YAML. Each package defines its own sections."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError, model_validator
from typing_extensions import TypeForm

from fictional_voices.errors import VoicesError, suggest

PARAMS = Path("params.yaml")
Model = TypeVar("Model")


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, values: Any) -> Any:
        for key in values if isinstance(values, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(f"unknown key '{key}'{suggest(str(key), list(cls.model_fields))}")
        return values


Settings = TypeVar("Settings", bound=Section)


def read_params(key: str, model: TypeForm[Model]) -> Model:
    """One part of `params.yaml`, such as "experiments.explicit"."""
    return read_yaml(PARAMS, model, *key.split("."))


def read_yaml(path: Path, model: TypeForm[Model], *keys: str) -> Model:
    try:
        values = yaml.safe_load(path.read_bytes())
        for key in keys:
            values = values[key]
    except FileNotFoundError:
        raise VoicesError(f"there is no {path} here: run this at the top of a study") from None
    except yaml.YAMLError as error:
        raise VoicesError(f"{path}: {' '.join(str(error).split())}") from None
    except (KeyError, TypeError):
        raise VoicesError(f"{path} has no {'.'.join(keys)}") from None
    return _validated({} if values is None else values, model, str(path), keys)


def changed(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    """A copy with these keys changed, at any depth, and checked as if they were in the file."""
    values = _merged(settings.model_dump(serialize_as_any=True), changes)
    return _validated(values, type(settings))


def _merged(old: Any, new: Any) -> Any:
    if not isinstance(old, Mapping) or not isinstance(new, Mapping):
        return new
    return {**old, **{key: _merged(old.get(key), value) for key, value in new.items()}}


def _validated(
    values: Any, model: TypeForm[Model], source: str = "", keys: tuple[str, ...] = ()
) -> Model:
    try:
        return TypeAdapter(model).validate_python(values)
    except ValidationError as error:
        problems = (_explain(source, keys, values, problem) for problem in error.errors())
        raise VoicesError("\n".join(problems)) from None


def _explain(source: str, keys: tuple[str, ...], values: Any, error: Any) -> str:
    place = list(keys)
    for key in error["loc"]:
        # pydantic also puts the branch of a union in the path, which the file does not have.
        if isinstance(values, list) or (isinstance(values, dict) and key in values):
            values = values[key] if isinstance(values, dict) or isinstance(key, int) else values
            place.append(str(key))
    if error["type"] == "missing":
        place.append(str(error["loc"][-1]))
    message = error["msg"].removeprefix("Value error, ")
    if error["type"] == "union_tag_not_found":
        message = f"needs the key {error['ctx']['discriminator']}"
    return ": ".join(filter(None, [source, ".".join(place), message]))
