"""Remove what was made for an encoder or an experiment that `run` does not list.

DVC keeps such outputs and lock entries, and a coauthor's clone, which lacks them, is then dirty.
"""

from pathlib import Path

from fictional_voices.pipeline import paths
from fictional_voices.storage.files import remove

_OURS = ("voices stage ", "python -m stages.")  # the second, in a study of format 1


def remove_dropped_stages() -> None:
    from dvc.repo import Repo
    from dvc.utils.serialize import dump_yaml, parse_yaml_for_update

    if not paths.LOCK.exists():
        return
    with Repo() as repo:
        stages = repo.index.stages
        names = {s.name for s in stages if Path(s.path) == paths.PIPELINE.resolve()}
        used = [Path(out.fs_path) for stage in stages for out in stage.outs]
    lock = parse_yaml_for_update(paths.LOCK.read_text("utf-8"), str(paths.LOCK))
    dropped = [name for name in lock.get("stages", {}) if name not in names]
    for name in dropped:
        entry = lock["stages"].pop(name)
        for out in entry.get("outs", []) if str(entry["cmd"]).startswith(_OURS) else ():
            path = Path(out["path"])
            ours = any(map(path.resolve().is_relative_to, map(Path.resolve, paths.OUTPUTS)))
            if ours and not any(other.resolve().is_relative_to(path.resolve()) for other in used):
                remove(path)
    if dropped:
        dump_yaml(paths.LOCK, lock)
