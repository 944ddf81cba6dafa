"""Is this English? Models trained on English must not guess at anything else."""

import re
from collections.abc import Sequence

# Frequent in English speech of every period, and not words of its neighbours.
_ENGLISH = frozenset(
    "the and you that it not my with this what your have but she they will be of are would "
    "there him his thou thy thee know how who if from were been shall can yes why should "
    "said".split()
)


_LOST = re.compile(r"(?<=[A-Za-z]) (?=(?:t|s|ll|ve|re|d|m)\b(?![\x27-]))")


def is_english(texts: Sequence[str]) -> bool:
    sample = " ".join(texts[:: max(1, len(texts) // 2000)]).lower()
    words = re.findall(r"[^\W\d_]+", sample)
    # English speech has 20 to 30% of these words; its neighbours have under 2%.
    return sum(word in _ENGLISH for word in words) >= 0.08 * max(len(words), 1)


def mend_apostrophes(texts: Sequence[str]) -> list[str]:
    """Straight apostrophes, put back in a work that has lost them ("didn t")."""
    straight = [text.replace("’", "'") for text in texts]
    whole = " ".join(straight)
    if len(re.findall(r"n t\b", whole)) <= whole.count("n't"):
        return straight
    return [_LOST.sub("'", text) for text in straight]
