import numpy as np
import polars as pl

from fictional_voices.characters.profile import profile_work
from fictional_voices.fiction.quote_table import complete
from fictional_voices.vectors import unit


def simulated(sizes, strength, seed=0, alike=(), chapters=12, plant=None, **columns):
    """`plant(speakers, chapters)` says how far each line is moved, all in one direction."""
    random = np.random.default_rng(seed)
    speakers = np.repeat(np.arange(len(sizes)), sizes)
    chapter = random.integers(1, chapters + 1, len(speakers))
    voices = unit(random.normal(size=(len(sizes), 64)))
    voices[list(alike)] = voices[0]
    scenes = 0.1 * random.normal(size=(chapters + 1, len(sizes), 64))  # topics, which earn nothing
    vectors = strength * voices[speakers] + scenes[chapter, speakers] + 1
    vectors += random.normal(size=vectors.shape)
    if plant:
        vectors += np.outer(plant(speakers, chapter), unit(random.normal(size=64)))
    rows = {"work": "w", "chapter": chapter, "speaker": speakers.astype(str), "text": "a b " * 8}
    rows |= {name: np.array(values)[speakers].tolist() for name, values in columns.items()}
    return complete(pl.DataFrame(rows)), unit(vectors)


def profile(*arguments, **options):
    return profile_work(*simulated(*arguments, **options), "test")
