"""An encoder for a model that is known only by its hub name or folder."""

from fictional_voices.encoders.base import Encoder
from fictional_voices.encoders.transformer.checkpoint import find_checkpoint
from fictional_voices.encoders.transformer.luar import LuarEncoder, LuarModel
from fictional_voices.encoders.transformer.plain import PlainEncoder, PlainModel
from fictional_voices.encoders.transformer.sentence import SentenceEncoder, SentenceModel


def encoder_for(model: str) -> Encoder:
    checkpoint = find_checkpoint(model, None)
    if (checkpoint.folder / "modules.json").exists():
        return SentenceEncoder(SentenceModel(model=model), checkpoint)
    if checkpoint.read_json("config.json").get("model_type") == "LUAR":
        return LuarEncoder(LuarModel(model=model), checkpoint)
    return PlainEncoder(PlainModel(model=model), checkpoint)
