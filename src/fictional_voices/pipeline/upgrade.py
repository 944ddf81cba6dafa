"""Move a study to the installed version, in place, and discard nothing that its user wrote."""

from pathlib import Path

from fictional_voices.errors import VoicesError
from fictional_voices.pipeline import paths
from fictional_voices.pipeline.git import git
from fictional_voices.pipeline.params import load_params
from fictional_voices.pipeline.pin import OWN_CODE, PIN, is_checkout, read_pin
from fictional_voices.pipeline.requirement import caveat, requirement
from fictional_voices.pipeline.retired import without_retired
from fictional_voices.pipeline.study_files import (
    MERGED,
    REQUIREMENTS,
    new_pin,
    text_digest,
    versioned_files,
    with_lines,
    with_requirement,
)
from fictional_voices.settings import PARAMS
from fictional_voices.storage.files import remove, write_bytes

_FORMAT_1 = Path(__file__).with_name("format_1.sha256")  # the files that such a study began with
_COPIED_CODE = (OWN_CODE, Path("stages"))


def upgrade_study(folder: Path) -> list[str]:
    """Returns what the user should be told. If it is cut short, running it again ends it."""
    if is_checkout(folder):
        raise VoicesError("this is the project's own checkout, not a study: use `git pull`")
    load_params(folder / PARAMS)
    pin, new = read_pin(folder), new_pin()
    written = pin.written if pin else _read_digests(_FORMAT_1)
    copied = [] if pin else [file for part in _COPIED_CODE for file in _code_in(folder / part)]

    def is_edited(file: Path) -> bool:
        name = file.relative_to(folder).as_posix()
        unedited = (written.get(name), new.written.get(name))
        return file.exists() and text_digest(file.read_bytes()) not in unedited

    # A file that this version does not change can keep its edits.
    outdated = [name for name in new.written if new.written[name] != written.get(name)]
    pipeline = [folder / paths.PIPELINE] if paths.PIPELINE.name in outdated else []
    if edits := [file for file in copied + pipeline if is_edited(file)]:
        raise VoicesError(
            "these hold your edits, which the upgrade would discard:\n"
            + "".join(f"  {file.relative_to(folder).as_posix()}\n" for file in edits)
            + "Nothing was changed. Move them out of the study, and run this again. Then put an "
            "encoder of your own in custom/, and stages of your own back in dvc.yaml."
        )

    line, told = requirement(), list[str | None]()
    files = {REQUIREMENTS: with_requirement(folder / REQUIREMENTS, line)}
    for name, data in versioned_files().items():
        if not is_edited(folder / name):
            files[name] = data
        elif name in MERGED:
            files[name] = with_lines((folder / name).read_bytes(), data)
        elif name in outdated:
            told.append(f"Kept your own {name}.")
    for name, data in files.items():  # a file that the user deleted stays deleted, if it can
        exists, needed = (folder / name).exists(), name in (REQUIREMENTS, paths.PIPELINE.name)
        if needed or (name in outdated and (exists or name not in written or name in MERGED)):
            write_bytes(folder / name, data)
    kept, reasons = without_retired((folder / PARAMS).read_bytes(), format_1=pin is None)
    if reasons:
        write_bytes(folder / PARAMS, kept)
    if not pin:
        for part in _COPIED_CODE:
            remove(folder / part)
        _show_git_the_line_endings(folder)
    write_bytes(folder / PIN, new.as_bytes())
    if pin == new:
        return list(filter(None, [f"The study is already at {new.version}.", caveat(line)]))
    moved = (
        f"Moved the study from {pin.version if pin else 'its copy of the code'} to {new.version}."
    )
    return list(
        filter(None, [moved, *told, *reasons, caveat(line), "Next: dvc repro, and commit."])
    )


def _read_digests(file: Path) -> dict[str, str]:
    return {name: digest for digest, name in map(str.split, file.read_text("utf-8").splitlines())}


def _code_in(folder: Path) -> list[Path]:
    """All of the folder goes, so everything counts but bytecode and the Finder's litter."""
    files = (file for file in sorted(folder.rglob("*")) if file.is_file())
    return [f for f in files if f.parent.name != "__pycache__" and f.name != ".DS_Store"]


def _show_git_the_line_endings(folder: Path) -> None:
    """Format 1 had git store CRLF as LF. git looks at such a file again only once it is touched."""
    for row in filter(None, (git("ls-files", "--eol", "-z", folder=folder) or "").split("\0")):
        about, _, name = row.partition("\t")
        stored, working = (part[2:] for part in about.split()[:2])
        if working and stored != working:
            (folder / name).touch()
