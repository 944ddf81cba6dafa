"""Settings as typed models, read from YAML. Each package defines its own sections."""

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
    try:
        return TypeAdapter(model).validate_python({} if values is None else values)
    except ValidationError as error:
        problems = (_explain(path, keys, values, problem) for problem in error.errors())
        raise VoicesError("\n".join(problems)) from None


def _explain(path: Path, keys: tuple[str, ...], values: Any, error: Any) -> str:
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
    return ": ".join(filter(None, [str(path), ".".join(place), message]))
