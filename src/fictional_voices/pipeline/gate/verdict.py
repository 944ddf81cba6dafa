"""What `voices check` finds, as Markdown."""

from pathlib import Path

from fictional_voices.encoders.controls import CONTROLS
from fictional_voices.pipeline import paths
from fictional_voices.pipeline.fingerprints import Fingerprints
from fictional_voices.pipeline.gate.compare import AcceptedFile, compare, markdown
from fictional_voices.pipeline.gate.history import find_base, metrics_at, metrics_on_disk
from fictional_voices.pipeline.gate.intervals import paired_intervals
from fictional_voices.pipeline.gate.staleness import CODE_CHANGED, stale_reasons
from fictional_voices.pipeline.params import Params, load_params
from fictional_voices.pipeline.pin import study_package
from fictional_voices.settings import read_yaml

_STAGES_NAMED = 4


def judge(base: str | None, both_ways: bool) -> tuple[bool, str]:
    """Whether the gate passes, and why."""
    params, commit, now = load_params(), find_base(base), metrics_on_disk()
    stale = _staleness(params) if now and paths.PIPELINE.exists() else ""
    before = metrics_at(commit) if commit else {}
    if not commit or not before:
        where = f"The base ({commit[:8]}) has" if commit else "There is no earlier commit, so"
        return not (both_ways or stale), f"{stale}{where} no metrics to compare with."

    file = Path(params.check.accepted)
    accepted = read_yaml(file, AcceptedFile).accepted if file.exists() and not both_ways else []
    controls = [name for name, encoder in params.encoders.items() if encoder.family in CONTROLS]
    changes = compare(before, now, params.check, controls, accepted, both_ways)
    failures = [change for change in changes if change.fails]
    text = markdown(changes, paired_intervals(commit, params.report))
    text += f"\n\n{len(failures)} of {len(changes)} metrics fail against {commit[:8]}."
    if failures and not both_ways:
        text += f"\nIf a change is intended, give its metric, new value and reason in {file}."
        if any(change.problem == "vanished" for change in failures):
            text += "\nFor a removed encoder or experiment, one entry will do: its name, and null."
    return not (failures or stale), stale + text


def _staleness(params: Params) -> str:
    fingerprints = Fingerprints(params, study_package())
    reasons = stale_reasons(fingerprints.of_all())
    if not reasons:
        return ""
    lines = ["**FAIL: the metrics are stale.** Run `dvc repro`, and commit what it changes.", ""]
    for reason, stages in reasons.items():
        more = f" and {len(stages) - _STAGES_NAMED} more" * (len(stages) > _STAGES_NAMED)
        lines.append(f"- {', '.join(stages[:_STAGES_NAMED])}{more}: {reason}")
    lines += [
        f"- {name} cannot be loaded here: {why}" for name, why in fingerprints.unusable.items()
    ]
    if CODE_CHANGED in reasons:
        lines += ["", "If that finds nothing to do, run `dvc repro --force fingerprint` first."]
    return "\n".join([*lines, "", ""])
