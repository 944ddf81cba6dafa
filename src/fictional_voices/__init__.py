"""Can fictional characters be told apart by how they speak, and who speaks this line?"""

from importlib import import_module
from typing import TYPE_CHECKING

from fictional_voices.errors import VoicesError

if TYPE_CHECKING:
    from fictional_voices.api import attribute, compare, evaluate, load_encoder, read_corpus

__all__ = ["VoicesError", "attribute", "compare", "evaluate", "load_encoder", "read_corpus"]


def __getattr__(name: str) -> object:
    # On first use, so that `voices --help` and each stage import only what they need.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.api"), name)
