"""Can fictional characters be told apart by how they speak?"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fictional_voices.analysis.evaluation import evaluate
    from fictional_voices.analysis.inputs import load_encoder, read_corpus
    from fictional_voices.core.errors import VoicesError

__all__ = ["VoicesError", "evaluate", "load_encoder", "read_corpus"]

_HOMES = {
    "VoicesError": "core.errors",
    "evaluate": "analysis.evaluation",
    "load_encoder": "analysis.inputs",
    "read_corpus": "analysis.inputs",
}


def __getattr__(name: str) -> object:
    # On first use, so that `voices --help` and each stage import only what they need.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
