"""The states of the training books, which take far longer to make than anything made of them."""

import hashlib
import io
from contextlib import suppress

import numpy as np

from fictional_voices.attribution.arrays import States
from fictional_voices.attribution.text.states import Whitening, Windows, backbone
from fictional_voices.attribution.text.words import Words
from fictional_voices.provenance.digests import digest
from fictional_voices.storage.cache_folder import cache_folder
from fictional_voices.storage.cache_limit import make_room, mark_used
from fictional_voices.storage.files import write_bytes


def kept_states(whitening: Whitening, words: Words) -> States:
    """Known by the tokens that the backbone is given, so an edit that keeps those costs nothing."""
    axes = hashlib.sha256(whitening.mean.tobytes() + whitening.axes.tobytes()).hexdigest()
    key = digest(Windows(words).tokens, backbone().fingerprint, axes)
    path = cache_folder() / "states" / f"{key}.npy"
    mark_used(path)
    with suppress(FileNotFoundError):
        return np.asarray(np.load(path))
    np.save(buffer := io.BytesIO(), states := whitening.states(words))
    write_bytes(path, buffer.getvalue())
    make_room(path)
    return states
