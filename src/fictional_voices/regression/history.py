"""Metrics as they stand on disk, and as they stood at a git revision."""

import json
import math
import subprocess
from pathlib import Path, PurePosixPath

import yaml

from fictional_voices.core.errors import VoicesError
from fictional_voices.core.paths import METRICS

Figures = dict[str, float | None]  # by name, such as "chapterwise/semantics/cq_auc"


def _git(*arguments: str) -> str | None:
    done = subprocess.run(["git", *arguments], capture_output=True, encoding="utf-8", check=False)
    return done.stdout.strip() if done.returncode == 0 else None


def commit_of(revision: str) -> str | None:
    return _git("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")


def find_base(revision: str | None) -> str | None:
    """The merge-base with main or, on main, the parent. None when there is no history yet."""
    if _git("rev-parse", "--git-dir") is None:
        raise VoicesError("this is not a git repository, so there is nothing to compare with")
    if revision is not None:
        if commit := commit_of(revision):
            return commit
        raise VoicesError(f"git knows no revision '{revision}'")
    head, branch = commit_of("HEAD"), _git("branch", "--show-current")
    if head is None:
        return None
    trunks = [t for t in ("main", "origin/main", "master", "origin/master") if commit_of(t)]
    on_trunk = branch in trunks or (not branch and any(commit_of(t) == head for t in trunks))
    if on_trunk:
        base = commit_of("HEAD^")
    else:
        base = _git("merge-base", "HEAD", trunks[0]) if trunks else None
    # Passing for want of history would make the gate a check that cannot fail.
    if base is None and _git("rev-parse", "--is-shallow-repository") == "true":
        raise VoicesError("this clone is shallow: run `git fetch --unshallow`, or give --base")
    if base is None and not on_trunk:
        raise VoicesError("there is no branch main to compare with: give --base")
    return base


def figures_at(commit: str) -> Figures:
    listing = _git("ls-tree", "-r", "-z", "--name-only", commit, "--", f"{METRICS}/") or ""
    files = [name for name in listing.split("\0") if name.endswith(".json")]
    return _figures({name: _git("show", f"{commit}:./{name}") or "" for name in files})


def figures_on_disk(commit: str) -> Figures:
    """Less the files of whatever `run` lists at `commit` but not here: they stay on disk."""
    before = _git("show", f"{commit}:./params.yaml")
    dropped = _listed(before or "") - _listed(Path("params.yaml").read_text("utf-8"))
    files = [path for path in METRICS.rglob("*.json") if _name(path.as_posix()) not in dropped]
    return _figures({path.as_posix(): path.read_text("utf-8") for path in sorted(files)})


def _listed(params: str) -> set[str]:
    run = (yaml.safe_load(params) or {}).get("run", {})
    scored = {f"{x}/{e}" for x in run.get("experiments", []) for e in run.get("encoders", [])}
    return scored | ({"attribution"} if run.get("attribute") else set())


def _name(file: str) -> str:
    return str(PurePosixPath(file).relative_to(METRICS.name).with_suffix(""))


def _figures(files: dict[str, str]) -> Figures:
    figures: Figures = {}
    for file, text in files.items():
        try:
            for key, value in json.loads(text).items():
                undefined = value is None or math.isnan(value)
                figures[f"{_name(file)}/{key}"] = None if undefined else value
        except (ValueError, TypeError, AttributeError):
            raise VoicesError(f"{file} is not a flat JSON object of numbers") from None
    return figures
