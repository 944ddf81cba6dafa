"""From settings to an encoder. A family's libraries are imported only when it is used."""

from fictional_voices.core import config
from fictional_voices.encoders.base import Encoder


def build_encoder(settings: config.EncoderSettings) -> Encoder:
    match settings:
        case config.SentenceModel():
            from fictional_voices.encoders.transformer.sentence import SentenceEncoder

            return SentenceEncoder(settings)
        case config.PlainModel():
            from fictional_voices.encoders.transformer.plain import PlainEncoder

            return PlainEncoder(settings)
        case config.LuarModel():
            from fictional_voices.encoders.transformer.luar import LuarEncoder

            return LuarEncoder(settings)
        case config.Voice():
            from fictional_voices.encoders.voice.encoder import VoiceEncoder

            return VoiceEncoder(settings)
        case config.Ngram():
            from fictional_voices.encoders.lexical.ngram import NgramEncoder

            return NgramEncoder(settings)
        case config.Delta():
            from fictional_voices.encoders.lexical.delta import DeltaEncoder

            return DeltaEncoder(settings)
        case config.QuoteCount():
            from fictional_voices.encoders.controls import QuoteCountControl

            return QuoteCountControl()
        case config.Noise():
            from fictional_voices.encoders.controls import NoiseControl

            return NoiseControl(settings)
        case config.PythonClass():
            from fictional_voices.encoders.custom import CustomEncoder

            return CustomEncoder(settings)
