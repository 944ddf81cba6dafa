"""Take what no stage reads out of an older `params.yaml`, and leave the rest as it is written."""

import re

_ATTRIBUTION = re.compile(rb"(?m)^attribution:.*\n?(?:[ \t].*\n?)*(?:\r?\n)?")
_FOLD_WEIGHTS = re.compile(rb"(?m)^ +weights: .?data/encoders/[\w-]+/folds\.safetensors.*\n?")
_VOICE_ALONE = re.compile(
    rb"""(?m)^( +train:)(?: *\[ *["']?voice["']? *\]|\s+- ["']?voice["']?(?= *\r?\n(?!\s*-)))"""
)


def without_retired(params: bytes, format_1: bool) -> tuple[bytes, list[str]]:
    """Also what the user should be told."""
    told = []
    if _ATTRIBUTION.search(params):
        params = _ATTRIBUTION.sub(b"", params)
        told.append("Took `attribution` out of params.yaml: a study scores the shipped model.")
    if format_1 or _FOLD_WEIGHTS.search(params):
        if (kept := _VOICE_ALONE.sub(rb"\1 []", _FOLD_WEIGHTS.sub(b"", params))) != params:
            told.append(
                "Took the fold models of voice out of params.yaml: unless it is in run.train, it "
                "is now the shipped model, which learned from no author of PDNC."
            )
        params = kept
    return params, told
