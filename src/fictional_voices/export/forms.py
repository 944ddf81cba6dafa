"""Every form, and writing one without the loss of a user's own file."""

import json
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from fictional_voices.errors import VoicesError, suggest
from fictional_voices.export.network import write_network
from fictional_voices.export.script import write_script
from fictional_voices.export.speakers import write_speakers
from fictional_voices.export.spoken_book import SpokenBook
from fictional_voices.export.tei import write_tei
from fictional_voices.provenance.digests import file_digest
from fictional_voices.storage.files import write_bytes, write_json

FORMS: dict[str, Callable[[SpokenBook, Path], None]] = {
    "script": write_script,
    "tei": write_tei,
    "speakers": write_speakers,
    "network": write_network,
}


def known_form(given: str) -> str:
    if (form := given.strip().lower()) not in FORMS:
        raise VoicesError(f"there is no form '{given}'{suggest(form, list(FORMS))}")
    return form


def write_form(form: str, spoken: SpokenBook, folder: Path) -> Path:
    """Gives its file or folder. Only what is as an export left it is replaced or removed."""
    record = folder / f".exported-{form}.json"
    try:
        earlier = dict(json.loads(record.read_bytes()))
    except (OSError, ValueError, TypeError):
        earlier = {}
    with TemporaryDirectory() as draft:
        FORMS[form](spoken, Path(draft))
        files = {f.relative_to(draft).as_posix(): f for f in Path(draft).rglob("*") if f.is_file()}
        new = {name: file_digest(file) for name, file in sorted(files.items())}
        for name in sorted(new.keys() | earlier.keys()):
            file = folder / name
            if file.exists() and file_digest(file) not in (earlier.get(name), new.get(name)):
                raise VoicesError(f"{file} is not as it was exported: move it, so as to keep it")
        for name, file in files.items():
            write_bytes(folder / name, file.read_bytes())
    for name in earlier.keys() - new.keys():
        if (folder / name).resolve().is_relative_to(folder.resolve()):
            (folder / name).unlink(missing_ok=True)
    write_json(record, new)
    return folder / next(iter(new), "").partition("/")[0]
