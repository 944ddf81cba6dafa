"""What bears on whether an answer is right, beyond the network's own belief in it.

The network takes the cast as given. From the bare text the cast may itself be wrong.
"""

import numpy as np
from scipy.ndimage import uniform_filter1d
from scipy.special import logit

from fictional_voices.attribution.learned.table import Table
from fictional_voices.attribution.speakers.features import Features
from fictional_voices.vectors import Vectors


def confidence_features(book: Features, beliefs: Vectors, doubts: list[float | None]) -> Table:
    """`doubts` is None for a character whom the user has vouched for."""
    rows, who = np.arange(len(beliefs)), beliefs.argmax(axis=1)
    odds = logit(beliefs.max(axis=1).clip(0.05, 0.999))
    cells = Table(book.cells.layout, book.cells.values[rows, who])
    proposed = np.array([doubt is not None for doubt in [*doubts, None]])
    proposed[-1] = proposed.any() or not doubts
    doubt = np.array([doubt or 0 for doubt in [*doubts, 0]])[who]
    lines = np.bincount(who)[who]
    own = {
        "anyone else": cells["anyone else"],
        "has no name": cells["has no name"],
        "narrator": cells["narrator"],
        "doubt about them": np.sqrt(doubt),
        "their lines": np.log(lines.clip(max=200)),
        "their share": np.sqrt(lines / len(who)),
    }
    features = {
        "odds": odds,
        "odds nearby": uniform_filter1d(odds, 7),
        "tagged here": cells["tagged here"],
        "tagged in this scene": cells["tagged in this scene"],
        "narrated in this chapter": cells["narrated in this chapter"],
        "proposed": proposed[who],
        **own,
        **{f"{name}, if proposed": values * proposed[who] for name, values in own.items()},
    }
    return Table.of(features, len(who))
