"""Judge each metric against its value at the base."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Annotated

from pydantic import StringConstraints

from fictional_voices.pipeline.gate.history import MetricValues
from fictional_voices.pipeline.params import GateSettings
from fictional_voices.settings import Section

_COUNTS = ("queries", "quotes")
_LOWER_IS_BETTER = ("calibration_error",)


class Acceptance(Section):
    metric: str  # or the name of an encoder or an experiment that was removed
    value: float | None
    reason: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class AcceptedFile(Section):
    accepted: list[Acceptance] = []


@dataclass(frozen=True)
class Change:
    metric: str
    before: float | None
    after: float | None
    problem: str | None
    excuse: str | None

    @property
    def fails(self) -> bool:
        return self.problem is not None and self.excuse is None


def compare(
    before: MetricValues,
    after: MetricValues,
    settings: GateSettings,
    controls: Collection[str] = (),
    accepted: Collection[Acceptance] = (),
    both_ways: bool = False,
) -> list[Change]:
    changes, files = [], {metric.rpartition("/")[0] for metric in after}
    for metric in sorted(before.keys() | after.keys()):
        *file, key = metric.split("/")
        if key.endswith("_std"):
            continue
        old, new = before.get(metric), after.get(metric)
        tolerance = (
            settings.attribution_tolerance if file == ["attribution"] else settings.tolerance
        )
        margin = 0 if _is_count(key) else tolerance
        fixed = both_ways or file[-1] in controls
        if metric not in after:
            problem = "vanished" if old is not None else None
        elif old is None:
            moved = both_ways or (fixed and metric in before)
            problem = "appeared" if moved and new is not None else None
        else:
            problem = _problem(key, old, new, margin, fixed)
        removed = "/".join(file) not in files
        reasons = (
            entry.reason
            for entry in accepted
            if (entry.metric == metric or (removed and entry.metric in (*file, "/".join(file))))
            and _near(entry.value, new, margin)
        )
        changes.append(Change(metric, old, new, problem, next(reasons, None) if problem else None))
    return changes


def _problem(key: str, old: float, new: float | None, margin: float, fixed: bool) -> str | None:
    if new is None:
        return "became null"
    if _near(old, new, margin):
        return None
    if _is_count(key):
        return "count changed"
    if (new > old) == key.endswith(_LOWER_IS_BETTER):
        return "worse"
    return "moved" if fixed else None


def _is_count(key: str) -> bool:
    return key.endswith(_COUNTS) and not key.endswith("found_quotes")  # which is an accuracy


def _near(a: float | None, b: float | None, margin: float) -> bool:
    return a is b if a is None or b is None else round(abs(a - b), 9) <= margin


def markdown(changes: list[Change], intervals: Mapping[str, str]) -> str:
    """The metrics that differ, failures first."""

    def cell(value: float | None, sign: str = "") -> str:
        return "" if value is None else f"{round(value, 4):{sign}g}"

    lines = [
        "| Metric | Base | Now | Change | 95% interval | Verdict |",
        "|---|---:|---:|---:|---:|---|",
    ]
    for c in sorted(changes, key=lambda change: not change.fails):
        if c.before == c.after:
            continue
        step = None if c.before is None or c.after is None else c.after - c.before
        verdict = f"**FAIL: {c.problem}**" if c.fails else "ok"
        if c.excuse:
            verdict = "accepted: " + " ".join(c.excuse.replace("|", "/").split())
        figures = cell(c.before), cell(c.after), cell(step, "+"), intervals.get(c.metric, "")
        lines.append(f"| {' | '.join([c.metric, *figures, verdict])} |")
    if unchanged := sum(c.before == c.after for c in changes):
        lines.append(f"| {unchanged} unchanged | | | | | ok |")
    return "\n".join(lines)
