"""Read `params.yaml`, or another YAML file, and say where it is wrong."""

from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from fictional_voices.core.config import Params
from fictional_voices.core.errors import VoicesError

Model = TypeVar("Model", bound=BaseModel)


def load_params(path: Path = Path("params.yaml")) -> Params:
    return load_yaml(path, Params)


def load_yaml(path: Path, model: type[Model]) -> Model:
    try:
        return model.model_validate(yaml.safe_load(path.read_bytes()) or {})
    except FileNotFoundError:
        raise VoicesError(f"there is no {path} here: run this at the top of a study") from None
    except yaml.YAMLError as error:
        raise VoicesError(f"{path}: {' '.join(str(error).split())}") from None
    except ValidationError as error:
        raise VoicesError("\n".join(_explain(path, e) for e in error.errors())) from None


def _explain(path: Path, error: Any) -> str:
    place = list(error["loc"])
    if place[:1] in (["encoders"], ["experiments"]) and len(place) > 2:
        del place[2]  # pydantic puts the family or split in the path
    message = error["msg"].removeprefix("Value error, ")
    if error["type"] == "union_tag_not_found":
        message = f"needs the key {error['ctx']['discriminator']}"
    return ": ".join(filter(None, [str(path), ".".join(map(str, place)), message]))
