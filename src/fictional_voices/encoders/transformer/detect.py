"""An encoder for a model that is known only by its hub name or folder."""

from collections.abc import Mapping
from typing import Any

from fictional_voices.encoders.base import Encoder
from fictional_voices.encoders.transformer.checkpoint import find_checkpoint
from fictional_voices.encoders.transformer.luar import LuarEncoder, LuarModel
from fictional_voices.encoders.transformer.plain import PlainEncoder, PlainModel
from fictional_voices.encoders.transformer.sentence import SentenceEncoder, SentenceModel
from fictional_voices.settings import changed


def encoder_for(model: str, settings: Mapping[str, Any]) -> Encoder:
    checkpoint = find_checkpoint(model, settings.get("revision"))
    if (checkpoint.folder / "modules.json").exists():
        return SentenceEncoder(changed(SentenceModel(model=model), settings), checkpoint)
    if checkpoint.read_json("config.json").get("model_type") == "LUAR":
        return LuarEncoder(changed(LuarModel(model=model), settings), checkpoint)
    return PlainEncoder(changed(PlainModel(model=model), settings), checkpoint)
