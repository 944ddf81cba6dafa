"""Metrics as they stand on disk, and as they stood at a git revision."""

import json
import math
import re
from pathlib import PurePosixPath
from typing import Any

import yaml

from fictional_voices.errors import VoicesError
from fictional_voices.pipeline.git import git
from fictional_voices.pipeline.paths import METRICS
from fictional_voices.settings import PARAMS

MetricValues = dict[str, float | None]  # by name, such as "chapterwise/semantics/cq_auc"


def commit_of(revision: str) -> str | None:
    return git("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")


def find_base(revision: str | None) -> str | None:
    """The merge-base with main or, on main, the parent. None when there is no history yet."""
    if git("rev-parse", "--git-dir") is None:
        raise VoicesError("this is not a git repository, so there is nothing to compare with")
    if revision is not None:
        if commit := commit_of(revision) or _experiment(revision):
            return commit
        raise VoicesError(f"there is no git revision or DVC experiment '{revision}'")
    head, branch = commit_of("HEAD"), git("branch", "--show-current")
    if head is None:
        return None
    trunks = [t for t in ("main", "origin/main", "master", "origin/master") if commit_of(t)]
    on_trunk = branch in trunks or (not branch and any(commit_of(t) == head for t in trunks))
    if on_trunk:
        base = commit_of("HEAD^")
    else:
        base = git("merge-base", "HEAD", trunks[0]) if trunks else None
    # Passing for want of history would make the gate a check that cannot fail.
    if base is None and git("rev-parse", "--is-shallow-repository") == "true":
        raise VoicesError("this clone is shallow: run `git fetch --unshallow`, or give --base")
    if base is None and not on_trunk:
        raise VoicesError("there is no branch main to compare with: give --base")
    return base


def _experiment(name: str) -> str | None:
    """DVC keeps one under the commit that it began from, so two commits may each have this name."""
    listed = git("for-each-ref", "--format=%(objectname) %(refname)", "refs/exps") or ""
    pattern = rf"(?m)^(\w+) refs/exps/(\w\w)/(\w+)/{re.escape(name)}$"
    by_start = {head + tail: commit for commit, head, tail in re.findall(pattern, listed)}
    if len(by_start) > 1 and commit_of("HEAD") not in by_start:
        commits = ", ".join(commit[:8] for commit in by_start.values())
        raise VoicesError(f"several experiments are called '{name}': give one of {commits}")
    return by_start.get(commit_of("HEAD") or "") or next(iter(by_start.values()), None)


def metrics_at(commit: str) -> MetricValues:
    listing = git("ls-tree", "-r", "-z", "--name-only", commit, "--", f"{METRICS}/") or ""
    files = [name for name in listing.split("\0") if name.endswith(".json")]
    texts = {name: git("show", f"{commit}:./{name}") or "" for name in files}
    return _values(texts, git("show", f"{commit}:./{PARAMS}") or "")


def metrics_on_disk() -> MetricValues:
    texts = {path.as_posix(): path.read_text("utf-8") for path in sorted(METRICS.rglob("*.json"))}
    return _values(texts, PARAMS.read_text("utf-8"))


def _left_over(name: str, params: dict[str, Any]) -> bool:
    """Is this the file of something that `run` does not list? A study of format 1 kept those."""
    run = params.get("run", {})
    match name.split("/"):
        case ["attribution"]:
            return not run.get("attribute")
        case [experiment, encoder] if experiment in params.get("experiments", {}):
            return experiment not in run["experiments"] or encoder not in run["encoders"]
    return False


def _name(file: str) -> str:
    return str(PurePosixPath(file).relative_to(METRICS.name).with_suffix(""))


def _values(files: dict[str, str], params: str) -> MetricValues:
    figures: MetricValues = {}
    settings = yaml.safe_load(params) or {}
    for file, text in files.items():
        if _left_over(_name(file), settings):
            continue
        try:
            for key, value in json.loads(text).items():
                undefined = value is None or math.isnan(value)
                figures[f"{_name(file)}/{key}"] = None if undefined else value
        except (ValueError, TypeError, AttributeError):
            raise VoicesError(f"{file} is not a flat JSON object of numbers") from None
    return figures
