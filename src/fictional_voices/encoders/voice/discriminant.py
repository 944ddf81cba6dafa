"""Learn the weights of `voice`. It is closed-form, from two sums, so it needs no seed."""

import numpy as np
import polars as pl
from scipy.linalg import eigh

from fictional_voices.encoders.base import Encoder
from fictional_voices.encoders.corpus_encoding import encode_works
from fictional_voices.encoders.voice.backbone import deviations, reliability, tidy
from fictional_voices.encoders.voice.scatter import speaker_scatter
from fictional_voices.encoders.voice.weights import Weights
from fictional_voices.fiction.quote_table import works
from fictional_voices.vectors import Vectors

# Of the mean variance. Rare words lie in the quiet directions, so whitening keeps those; but
# there are too few speakers to learn from them.
_RIDGE, _RIDGE_FOR_SPEAKERS = 0.03, 1
_DIRECTIONS = 100
_FLOOR = 6  # a direction with this many times the mean speaker variance counts double


def learn(quotes: pl.DataFrame, backbone: Encoder) -> Weights:
    parts = works(quotes)
    texts = {work: tidy(part["text"].to_list()) for work, part in parts.items()}
    usual = total = shared = np.zeros((), np.float32)
    for work, shard in encode_works(backbone, texts, "Learning from"):
        states = shard.vectors
        centred = deviations(states, reliability(texts[work]), states.mean(axis=0), own_mean=True)
        usual = usual + states.sum(axis=0) / len(quotes)
        total = total + centred.T @ centred
        shared = shared + speaker_scatter(parts[work], centred)
    variances, axes = eigh(total, driver="evd")
    relative = variances.clip(0) / variances.mean()
    cautious = _whitening(relative, axes, _RIDGE_FOR_SPEAKERS)
    gains, directions = eigh(cautious.T @ shared @ cautious, driver="evd")
    gains = gains.clip(0) / max(gains.clip(0).mean(), 1e-12) / _FLOOR
    speakers = cautious @ (directions * np.sqrt(gains))[:, -_DIRECTIONS:]
    return Weights(usual, _whitening(relative, axes, _RIDGE), speakers, list(parts))


def _whitening(variances: Vectors, axes: Vectors, ridge: float) -> Vectors:
    """Scaled so that it keeps a quote's usual length, whatever the ridge."""
    scales = 1 / (variances + ridge)
    return np.asarray(axes * np.sqrt(scales / (variances * scales).mean()), np.float32)
