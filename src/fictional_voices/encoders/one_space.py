"""Quotes of several works as vectors that can be compared.

Most encoders measure a quote against its own work, so the quotes are encoded again as one work.
"""

from collections.abc import Sequence

import numpy as np

from fictional_voices.encoders.base import Encoder
from fictional_voices.encoders.cache import encode_cached
from fictional_voices.encoders.registry import READ_ALONE
from fictional_voices.vectors import Rows, Vectors


def in_one_space(encoder: Encoder, works: Sequence[tuple[list[str], Rows]]) -> Vectors:
    """Each work is all its texts, and the rows of them that are wanted."""
    if hasattr(encoder, "encode_together"):
        vectors = encoder.encode_together(works)
    elif encoder.settings and encoder.settings.family in READ_ALONE:
        vectors = np.vstack([encode_cached(encoder, texts).vectors[rows] for texts, rows in works])
    else:
        pooled = [texts[row] for texts, rows in works for row in rows]
        vectors = encode_cached(encoder, pooled).vectors
    return encoder.pooling.alone(vectors)
