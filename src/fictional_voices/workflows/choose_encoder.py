"""An encoder from what a user calls it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from fictional_voices.encoders.base import Encoder
from fictional_voices.encoders.transformer.detect import encoder_for
from fictional_voices.errors import VoicesError, suggest
from fictional_voices.pipeline.defaults import default_params
from fictional_voices.pipeline.params import Params
from fictional_voices.settings import changed


def encoder_named(name: str, params: Params, changes: Mapping[str, Any] = {}) -> Encoder:
    """One that `params` defines or that is built in, or a model by its hub name or folder."""
    known = default_params().encoders | params.encoders
    if name in known:
        encoder = changed(known[name], changes).build()
        encoder.must_learn = name in params.run.train
        return encoder
    if "/" not in name and not Path(name).is_dir():
        raise VoicesError(
            f"no encoder '{name}'{suggest(name, list(known))} (a hub model is given as "
            "owner/name, and a study's own are known in its folder)"
        )
    return encoder_for(name, changes)
