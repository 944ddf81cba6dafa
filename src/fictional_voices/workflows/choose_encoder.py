"""An encoder from what a user calls it."""

from pathlib import Path

from fictional_voices.encoders.base import Encoder
from fictional_voices.encoders.transformer.detect import encoder_for
from fictional_voices.encoders.voice.encoder import Voice
from fictional_voices.errors import VoicesError, suggest
from fictional_voices.pipeline.defaults import default_params


def encoder_named(name: str) -> Encoder:
    """A built-in encoder by name, or a model by its hub name or folder."""
    built_in = default_params().encoders
    if name in built_in:
        settings = built_in[name]
        if isinstance(settings, Voice):  # a study's own fold weights are not here
            settings = settings.model_copy(update={"weights": None})
        return settings.build()
    if "/" not in name and not Path(name).is_dir():
        raise VoicesError(
            f"no encoder '{name}'{suggest(name, list(built_in))} "
            "(a hub model is given as owner/name)"
        )
    return encoder_for(name)
