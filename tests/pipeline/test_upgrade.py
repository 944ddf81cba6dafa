"""`voices upgrade`, on a study that the code of commit 7b38c5e has really made and run."""

import json
import os
import shutil
import subprocess
import sys

import pytest
import yaml

from fictional_voices.pipeline import upgrade
from fictional_voices.pipeline.defaults import DEMO_STORY
from fictional_voices.pipeline.retired import without_retired
from tests.conftest import ROOT
from tests.pipeline.conftest import Study

LENGTHS = """
class Lengths:
    def encode(self, texts):
        return [[len(text), 9 * text.count(" ")] for text in texts]
"""


@pytest.fixture(scope="module")
def format_1(tmp_path_factory):
    old = tmp_path_factory.mktemp("old")
    archive = ["git", "archive", "--output", old / "code.tar", "7b38c5e"]
    if subprocess.run(archive, cwd=ROOT, capture_output=True).returncode:
        pytest.skip("needs the project's git history")
    shutil.unpack_archive(old / "code.tar", old / "code")
    (old / "talk.csv").write_bytes(DEMO_STORY.read_bytes().replace(b"\n", b"\r\n"))
    main = "from fictional_voices.cli.app import main; main()"
    command = [sys.executable, "-c", main, "init", old / "study", "--corpus", old / "talk.csv"]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": str(old / "code/src")}, check=True)
    study = Study(old / "study")
    (study.folder / "custom/mine.py").write_text(LENGTHS)
    study.set({"encoders.mine": {"family": "python", "target": "custom.mine:Lengths"}})
    study.set({"run.encoders": ["ngram", "mine", "noise"], "run.experiments": ["chapterwise"]})
    study.set({"encoders.ngram.features": 10**6})  # where terms tie, 0.1.0 chose by the processor
    study.repro()
    study.set({"run.encoders": ["ngram", "mine"]})  # which left noise's files behind
    study.repro()
    study.commit()
    return study


@pytest.fixture
def old(format_1, tmp_path):
    study = Study(shutil.copytree(format_1.folder, tmp_path / "study"))
    study.run("git", "status")  # so that git trusts the copy's timestamps
    return study


def contents(study, *names):
    paths = (study.folder / name for name in names)
    return {f: f.read_bytes() for path in paths for f in (path, *path.rglob("*")) if f.is_file()}


def test_it_keeps_what_is_the_users_and_gives_the_same_figures(old, tmp_path):
    kept = ("accepted.yaml", "corpus", "custom")
    params = yaml.safe_load((old.folder / "params.yaml").read_bytes())
    before, history = contents(old, *kept), old.run("git", "log")
    assert "0 of" in old.run("voices", "check", "--base", "HEAD")  # it opens as it is, too
    assert "Moved the study" in old.run("voices", "upgrade")
    assert contents(old, *kept) == before and old.run("git", "log") == history
    assert params.pop("attribution")
    assert yaml.safe_load((old.folder / "params.yaml").read_bytes()) == params
    assert not (old.folder / "src").exists() and not (old.folder / "stages").exists()
    assert "stale" in old.run("voices", "check", code=1)
    old.repro()
    assert "| 10 unchanged |" in old.run("voices", "check", "--base", "HEAD", "--both-ways")
    assert not (old.folder / "metrics/chapterwise/noise.json").exists()
    assert old.shared_with(tmp_path / "theirs").is_clean()
    assert "already at" in old.run("voices", "upgrade") and old.is_clean()


@pytest.mark.parametrize("committed", [False, True])
@pytest.mark.parametrize(
    "name",
    [
        "src/fictional_voices/scoring/auc.py",
        "src/fictional_voices/mine.py",
        "stages/sets.py",
        "dvc.yaml",
    ],
)
def test_it_stops_before_an_edit_is_lost(old, voices, name, committed):
    with (old.folder / name).open("a") as file:
        file.write("# Mine.\n")
    if committed:
        old.commit()
    before = contents(old, ".")
    code, output = voices("upgrade", old.folder)
    assert code == 2 and f":\n  {name}\nNothing was changed" in output
    assert contents(old, ".") == before
    (old.folder / name).unlink()
    assert voices("upgrade", old.folder)[0] == 0


def test_other_line_endings_and_the_users_other_files_are_no_obstacle(old, voices):
    code = old.folder / "stages/sets.py"
    code.write_bytes(code.read_bytes().replace(b"\n", b"\r\n"))
    own = {"src/plots.py": "pass", "README.md": "Mine", ".gitignore": "/data/\n"}
    for name, text in own.items():
        (old.folder / name).write_text(text)
    assert voices("upgrade", old.folder)[0] == 0
    assert {name: (old.folder / name).read_text() for name in own} == own


@pytest.mark.parametrize("writes", range(9))
def test_an_upgrade_that_was_cut_short_is_ended_by_another(old, voices, monkeypatch, writes):
    whole = Study(shutil.copytree(old.folder, old.folder.with_name("whole")))
    voices("upgrade", whole.folder)
    write, left = upgrade.write_bytes, iter(range(writes))
    with monkeypatch.context() as patch, pytest.raises(StopIteration):
        patch.setattr(upgrade, "write_bytes", lambda *what: (next(left), write(*what)))
        upgrade.upgrade_study(old.folder)
    assert voices("upgrade", old.folder)[0] == 0
    for study in (old, whole):
        study.run("git", "add", "--all")
    assert old.run("git", "write-tree") == whole.run("git", "write-tree")


@pytest.mark.parametrize("rewritten", [False, True])
@pytest.mark.parametrize("weights", [b"data/encoders/voice/folds.safetensors", b"null"])
def test_the_fold_models_of_voice_give_way_to_the_shipped_one(format_1, rewritten, weights):
    written = (format_1.folder.with_name("code") / "params.yaml").read_bytes()
    written = written.replace(b"data/encoders/voice/folds.safetensors", weights)
    expected = yaml.safe_load(written)
    written = yaml.safe_dump(expected).encode() if rewritten else written
    del expected["attribution"]
    if weights != b"null":
        del expected["encoders"]["voice"]["weights"]
    expected["run"]["train"] = []
    kept, _ = without_retired(written, format_1=True)
    assert yaml.safe_load(kept) == expected
    on_purpose = kept.replace(b"train: []", b"train: [voice]")
    assert without_retired(on_purpose, format_1=False) == (on_purpose, [])


def of_another_version(study, **changes):
    file = study.folder / "voices.lock"
    file.write_text(json.dumps(json.loads(file.read_text()) | {"version": "0.1.9+0"} | changes))


def test_another_version_makes_no_figure_until_the_study_is_moved_to_it(study):
    of_another_version(study)
    study.set({"scoring.seed": 1})
    study.edit("dvc.yaml", "stages:\n", "stages:\n  # My own note.\n")
    for command, code in (("dvc repro", 255), ("dvc repro -s score", 255), ("voices check", 2)):
        assert "from fictional-voices 0.1.9+0" in study.run(*command.split(), code=code)
    (workflow := study.folder / ".github/workflows/study.yml").unlink()
    study.run("voices", "upgrade")
    assert not workflow.exists()
    assert "My own note" in (study.folder / "dvc.yaml").read_text()
    assert not any(stage.startswith("encode") for stage in study.repro())
    study.run("voices", "check")


def test_an_edited_pipeline_stops_an_upgrade_that_has_a_new_one(study, voices):
    of_another_version(study, written={"dvc.yaml": "an earlier one"})
    study.edit("dvc.yaml", "stages:\n", "stages:\n  # My own note.\n")
    code, output = voices("upgrade", study.folder)
    assert code == 2 and "dvc.yaml" in output


def test_a_later_format_the_checkout_and_any_other_folder_are_refused(study, voices, tmp_path):
    of_another_version(study, format=3)
    for folder, why in ((study.folder, "later"), (ROOT, "checkout"), (tmp_path, "params.yaml")):
        code, output = voices("upgrade", folder)
        assert code == 2 and why in output
