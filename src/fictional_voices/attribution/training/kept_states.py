"""The states of the training books, which take far longer to make than anything made of them."""

import hashlib
import io

import numpy as np

from fictional_voices.attribution.arrays import States
from fictional_voices.attribution.text.states import Whitening, Windows, backbone
from fictional_voices.attribution.text.words import Words
from fictional_voices.provenance.digests import digest
from fictional_voices.storage.cache_folder import cache_folder
from fictional_voices.storage.files import write_bytes


def kept_states(whitening: Whitening, words: Words) -> States:
    """Known by the tokens that the backbone is given, so an edit that keeps those costs nothing."""
    axes = hashlib.sha256(whitening.mean.tobytes() + whitening.axes.tobytes()).hexdigest()
    key = digest(Windows(words).tokens, backbone().fingerprint, axes)
    path = cache_folder() / "states" / f"{key}.npy"
    if not path.exists():
        np.save(buffer := io.BytesIO(), whitening.states(words))
        write_bytes(path, buffer.getvalue())
    return np.asarray(np.load(path))
