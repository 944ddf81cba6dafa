"""A model as one safetensors file, which records the features that each part was trained on."""

import json
from dataclasses import fields
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from torch import nn

from fictional_voices.attribution.learned.classifier import Classifier
from fictional_voices.attribution.learned.table import require
from fictional_voices.attribution.mentions.coreference import Coreference
from fictional_voices.attribution.model import Model, Parser
from fictional_voices.attribution.quotes.finder import QuoteFinder, TagFinder
from fictional_voices.attribution.speakers.ensemble import Ensemble
from fictional_voices.attribution.speakers.tracks import TrackNetwork
from fictional_voices.attribution.text.states import BACKBONE, Whitening
from fictional_voices.storage.files import write_bytes

_PARTS = (Model, Parser, TagFinder, QuoteFinder, Ensemble, Whitening)
_NETWORKS = (Classifier, Coreference, TrackNetwork)
_CLASSES: dict[str, Any] = {kind.__name__: kind for kind in (*_PARTS, *_NETWORKS)}


def write_weights(path: Path, model: Model | Parser, works: list[str]) -> None:
    """`works` are those that it learned from."""
    tensors: dict[str, torch.Tensor] = {}

    def describe(part: Any, name: str) -> Any:
        if isinstance(part, list):
            return [describe(item, f"{name}.{n}") for n, item in enumerate(part)]
        if isinstance(part, _NETWORKS):
            tensors.update({f"{name}.{key}": t.half() for key, t in part.state_dict().items()})
            return {"class": type(part).__name__, "arguments": part.about}
        if isinstance(part, _PARTS):
            own = {
                f.name: describe(getattr(part, f.name), f"{name}.{f.name}") for f in fields(part)
            }
            return {"class": type(part).__name__, "parts": own}
        if part is not None:
            tensors[name] = torch.from_numpy(part).contiguous()
        return None

    about = {"backbone": _backbone(), "works": works, "model": describe(model, "model")}
    write_bytes(path, safetensors.torch.save(tensors, {"about": json.dumps(about)}))


def read_weights(path: Path) -> Any:
    about, tensors = _about(path), safetensors.torch.load_file(path)
    require(about["backbone"], _backbone())

    def build(part: Any, name: str) -> Any:
        if isinstance(part, list):
            return [build(item, f"{name}.{n}") for n, item in enumerate(part)]
        if part is None:
            return tensors[name].numpy() if name in tensors else None
        if "parts" in part:
            own = {key: build(item, f"{name}.{key}") for key, item in part["parts"].items()}
            return _CLASSES[part["class"]](**own)
        network: nn.Module = _CLASSES[part["class"]](*part["arguments"])
        network.load_state_dict({key: tensors[f"{name}.{key}"] for key in network.state_dict()})
        return network.eval()

    return build(about["model"], "model")


def learned_from(path: Path) -> list[str]:
    return list(_about(path)["works"])


def _about(path: Path) -> Any:
    with safetensors.safe_open(path, "pt") as file:
        return json.loads(file.metadata()["about"])


def _backbone() -> dict[str, object]:
    return BACKBONE.model_dump(include={"model", "revision", "layer", "max_tokens"})
