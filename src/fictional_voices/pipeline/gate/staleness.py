"""Are the metrics those of the code, parameters and corpus beside them?

The answer comes from `dvc.lock`, and needs none of `data/`: a fresh clone can give it.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import networkx
from dvc.dependency import ParamsDependency
from dvc.exceptions import DvcException
from dvc.repo import Repo
from dvc.utils.serialize import load_yaml

from fictional_voices.errors import VoicesError
from fictional_voices.pipeline import paths

Hashes = dict[Path, str]  # MD5, as DVC records it
CODE_CHANGED = "the code or a file that it reads has changed"


def stale_reasons(fingerprints: Mapping[Path, bytes]) -> dict[str, list[str]]:
    """Each reason, with the stages that it outdates. Only those that lead to a metric count."""
    reasons: dict[str, list[str]] = {}
    try:
        with Repo() as repo:
            made = _made(repo) | {path.resolve(): _md5(data) for path, data in fingerprints.items()}
            for stage in _behind_metrics(repo):
                for reason in _reasons(stage, made):
                    reasons.setdefault(reason, []).append(stage.addressing)
            for out in (out for out in repo.index.outs if out.stage.is_data_source):
                if reasons and not out.exists and _path(out).is_relative_to(paths.CUSTOM.resolve()):
                    raise VoicesError(f"{out} is needed to check the metrics: run `dvc pull`")
    except DvcException as error:
        raise VoicesError(f"DVC cannot read this study: {' '.join(str(error).split())}") from None
    return reasons


def _behind_metrics(repo: Any) -> list[Any]:
    graph, metrics = repo.index.graph, paths.METRICS.resolve()
    ends = {s for s in graph if any(_path(out).is_relative_to(metrics) for out in s.outs)}
    needed = ends.union(*(networkx.descendants(graph, stage) for stage in ends))
    # What `fingerprint` would write is compared instead, so that a comment outdates nothing.
    return [s for s in repo.index.stages if s in needed and s.addressing != "fingerprint"]


def _made(repo: Any) -> Hashes:
    """Every output as last recorded, with those of stages that `run` does not list."""
    locked = load_yaml(paths.LOCK).get("stages", {}) if paths.LOCK.exists() else {}
    outs = (out for stage in locked.values() for out in stage.get("outs", []))
    current = (out for out in repo.index.outs if out.hash_info)
    return {Path(out["path"]).resolve(): out.get("md5") for out in outs} | {
        _path(out): out.hash_info.value for out in current
    }


def _reasons(stage: Any, made: Hashes) -> Iterator[str]:
    if stage.is_data_source:  # from `dvc add`; it need not have been pulled
        yield from (f"{o} has changed" for o in stage.outs if o.exists and o.changed_checksum())
        return
    if not any(out.hash_info for out in stage.outs):
        yield "never run"
        return
    if stage.changed_stage():
        yield "the command has changed"
    for dep in stage.deps:
        if isinstance(dep, ParamsDependency):
            changed = dep.status().get(str(dep), {})
            yield from (
                f"{key} has changed" for key in ([dep] if isinstance(changed, str) else changed)
            )
        elif _has_changed(dep, made):
            is_code = _path(dep).parent == paths.FINGERPRINTS.resolve()
            yield CODE_CHANGED if is_code else f"{dep} has changed"
    for out in stage.outs:
        if not out.use_cache and out.workspace_status():
            yield f"{out} is not as it was written"


def _has_changed(dep: Any, made: Hashes) -> bool:
    path, recorded = _path(dep), dep.hash_info.value
    if path in made:
        return bool(made[path] != recorded)
    if any(folder in made for folder in path.parents):  # that output is judged as a whole
        return dep.exists and bool(dep.workspace_status())
    inside = {p.relative_to(path).as_posix(): h for p, h in made.items() if path in p.parents}
    if inside and any(path.is_relative_to(output.resolve()) for output in paths.OUTPUTS):
        listing = [{"md5": md5, "relpath": name} for name, md5 in sorted(inside.items())]
        return bool(_md5(json.dumps(listing).encode()) + ".dir" != recorded)
    return bool(dep.workspace_status())


def _path(entry: Any) -> Path:
    return Path(entry.fs_path).resolve()


def _md5(data: bytes) -> str:
    return hashlib.md5(data, usedforsecurity=False).hexdigest()
