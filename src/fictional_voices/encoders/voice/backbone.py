"""What `voice` starts from: a quote's words, as half of RoBERTa reads them."""

import re

import numpy as np

from fictional_voices.encoders.base import Encoder
from fictional_voices.encoders.transformer.plain import PlainModel
from fictional_voices.encoders.transformer.pretrained import Pretrained
from fictional_voices.fiction.language import mend_apostrophes
from fictional_voices.vectors import Vectors, unit

# The embeddings say which words were used; the middle layer, how they were put together.
LAYERS = (0, 6)
TOKEN = re.compile(r"[\w']+|[^\w\s]+")
_PLAIN = str.maketrans({"“": '"', "”": '"', "‘": "'", "—": "--", "…": "..."})
_HALF_WEIGHT_AT = 15  # words and marks
_PRIOR_QUOTES = 5


def backbone(settings: Pretrained) -> Encoder:
    shared = settings.model_dump(include={"model", "revision", "max_tokens", "precision"})
    return PlainModel(**shared, layer=LAYERS).build()


def tidy(texts: list[str]) -> list[str]:
    """An edition's typography is not a character's voice."""
    return [" ".join(text.translate(_PLAIN).split()) for text in mend_apostrophes(texts)]


def reliability(texts: list[str]) -> Vectors:
    """[quotes, 1]: a short quote says little about who spoke it."""
    lengths = np.array([[1 + len(TOKEN.findall(text))] for text in texts], np.float32)
    return np.asarray(np.sqrt(lengths / (lengths + _HALF_WEIGHT_AT)))


def deviations(states: Vectors, weights: Vectors, usual: Vectors, own_mean: bool) -> Vectors:
    """Each layer less the work's mean; the fewer the quotes, the more `usual` stands in."""
    counts = weights**2 * own_mean
    mean = ((counts * states).sum(axis=0) + _PRIOR_QUOTES * usual) / (counts.sum() + _PRIOR_QUOTES)
    layers = unit((states - mean).reshape(len(states), len(LAYERS), -1))
    return layers.reshape(len(states), -1) * weights
