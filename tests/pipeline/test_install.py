"""From an installed package to a coauthor's clean clone."""

import os
import site
import subprocess
import sys
import venv

import pytest

from fictional_voices.pipeline import requirement
from fictional_voices.provenance.release import release
from tests.pipeline.conftest import Study, copy_of_checkout

PIP = (sys.executable, "-m", "pip")
ALONE = ("--quiet", "--no-deps", "--no-index", "--no-build-isolation")


@pytest.fixture
def install(monkeypatch, tmp_path):
    """Into a new environment, which borrows this one's libraries and goes first on the PATH."""

    def into(name, *what):
        venv.create(folder := tmp_path / name, symlinks=True)
        (packages,) = folder.glob("lib/*/site-packages")
        (packages / "libraries.pth").write_text("\n".join(site.getsitepackages()))
        pip = (folder / "bin/python", "-m", "pip", "install", "--ignore-installed")
        subprocess.run([*pip, *ALONE, *what], check=True)
        monkeypatch.setenv("PATH", f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}")
        assert (packages / "fictional_voices/api.py").exists()

    return into


@pytest.mark.skipif(sys.platform == "win32", reason="lays out a Unix environment")
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_study_is_shared_and_its_requirement_installs_its_version(tmp_path, install, source):
    checkout = copy_of_checkout(tmp_path / "checkout")
    if source == "wheel":
        checkout.run(*PIP, "wheel", *ALONE, "--wheel-dir", tmp_path, ".")
    install(
        "ours",
        *(tmp_path.glob("*.whl") if source == "wheel" else [f"git+{checkout.folder.as_uri()}"]),
    )
    Study(tmp_path).run("voices", "init", "study", "--demo")
    study = Study(tmp_path / "study")
    study.set({"run.encoders": ["delta"], "run.experiments": ["chapterwise"]})
    study.repro()
    checkout.edit("src/fictional_voices/errors.py", "did you mean", "is it")
    checkout.commit()  # the project moves on

    theirs = study.shared_with(tmp_path / "theirs")
    install("their-environment", "--requirement", theirs.folder / "requirements.txt")
    assert theirs.run("voices", "--version").split()[1] == release()
    assert theirs.is_clean() and theirs.repro() == set()
    theirs.run("voices", "check")


@pytest.mark.parametrize(
    ("remote", "named"),
    [
        ("https://me:token@example.invalid/a/b.git", "git+https://example.invalid/a/b.git"),
        ("git@example.invalid:a/b.git", "git+ssh://git@example.invalid/a/b.git"),
    ],
)
def test_a_clone_is_named_by_a_commit_that_can_be_had(tmp_path, remote, named):
    checkout = copy_of_checkout(tmp_path)
    checkout.run("git", "remote", "add", "origin", remote)
    commit = checkout.run("git", "rev-parse", "HEAD").strip()
    assert requirement._commit_of_folder(tmp_path) == f"git+{tmp_path.as_uri()}@{commit}"
    checkout.run("git", "update-ref", "refs/remotes/origin/main", "HEAD")  # as a push would
    assert requirement._commit_of_folder(tmp_path) == f"{named}@{commit}"
    checkout.edit("src/fictional_voices/errors.py", "did you mean", "is it")
    checkout.commit()
    assert requirement._commit_of_folder(tmp_path) is None  # that is not the running code
