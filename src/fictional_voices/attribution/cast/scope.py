"""A name that holds in some chapters only: "I (chapters 1-3, 7)", "the man (chapter 2)"."""

import re
from collections.abc import Iterable
from itertools import groupby

_SCOPED = re.compile(r"(?i)(.*\S)\s*\((?:chapters?|ch\.?)\s*(\d[\d\s,–-]*)\)")
_RUN = re.compile(r"(\d{1,4})(?:\s*[–-]\s*(\d{1,4}))?")


def scoped(name: str, chapters: Iterable[int]) -> str:
    ordered = sorted(set(chapters))
    runs = ([n for _, n in run] for _, run in groupby(enumerate(ordered), lambda p: p[1] - p[0]))
    listed = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"{name} (chapter{'s' * (len(ordered) > 1)} {listed})"


def scope_of(name: str) -> tuple[str, list[int] | None]:
    """The name alone, and its chapters; None is the whole book."""
    if not (found := _SCOPED.fullmatch(name)):
        return name, None
    runs = _RUN.findall(found[2])
    return found[1], [n for first, last in runs for n in range(int(first), int(last or first) + 1)]
