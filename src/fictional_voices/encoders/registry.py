"""Every family of encoders. A new one is a module and a line here."""

from pkgutil import resolve_name
from typing import Annotated, Any

from pydantic import PlainValidator

from fictional_voices.encoders.base import EncoderSettings
from fictional_voices.errors import suggest
from fictional_voices.settings import read_params

# By name, so that one family's stages neither import nor depend on another's code.
FAMILIES = {
    "voice": "voice.encoder:Voice",
    "sentence-transformers": "transformer.sentence:SentenceModel",
    "transformers": "transformer.plain:PlainModel",
    "luar": "transformer.luar:LuarModel",
    "ngram": "lexical.ngram:Ngram",
    "delta": "lexical.delta:Delta",
    "quote_count": "controls.quote_count:QuoteCount",
    "noise": "controls.noise:Noise",
    "python": "custom.encoder:PythonClass",
}
TRAINABLE = ("python", "voice")
READ_ALONE = ("sentence-transformers", "transformers", "luar")  # a quote, whatever its work


def _of_its_family(values: Any) -> Any:
    if not isinstance(values, dict) or "family" not in values:
        raise ValueError("needs the key 'family'")
    if (family := str(values["family"])) not in FAMILIES:
        raise ValueError(f"unknown family '{family}'{suggest(family, list(FAMILIES))}")
    return resolve_name(f"{__package__}.{FAMILIES[family]}").model_validate(values)


AnyEncoder = Annotated[EncoderSettings, PlainValidator(_of_its_family)]


def read_encoder(name: str) -> EncoderSettings:
    return read_params(f"encoders.{name}", AnyEncoder)
