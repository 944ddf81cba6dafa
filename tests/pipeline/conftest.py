import json
import shutil
import subprocess

import pytest
import yaml

from fictional_voices.pipeline.defaults import DEMO_STORY, TEMPLATE
from fictional_voices.pipeline.init import create_study
from tests.conftest import ROOT


class Study:
    """A real DVC study in a temporary git repository."""

    def __init__(self, folder):
        self.folder = folder

    def run(self, *command, code=0):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        output = done.stdout + done.stderr
        assert code is None or done.returncode == code, output
        assert "Traceback" not in output, output
        return output

    def repro(self, *options):
        """The stages that ran."""
        lines = self.run("dvc", "repro", *options).splitlines()
        return {line.split("'")[1] for line in lines if line.startswith("Running stage")}

    def set(self, changes):
        params = yaml.safe_load((self.folder / "params.yaml").read_text())
        for path, value in changes.items():
            *parents, key = path.split(".")
            section = params
            for parent in parents:
                section = section[parent]
            section[key] = value
        (self.folder / "params.yaml").write_text(yaml.safe_dump(params))

    def edit(self, name, old, new):
        file = self.folder / name
        assert old in file.read_text()
        file.write_text(file.read_text().replace(old, new))

    def metric(self, encoder):
        return json.loads((self.folder / f"metrics/chapterwise/{encoder}.json").read_text())

    def stale(self):
        """The stages that DVC would run first."""
        return set(json.loads(self.run("dvc", "status", "--json")))

    def clone(self, folder):
        self.run("git", "clone", "--quiet", ".", folder)
        return Study(folder)

    def shared_with(self, folder):
        """A coauthor's copy, by way of git and a DVC remote."""
        self.run("dvc", "remote", "add", "--force", "--default", "store", f"{folder}-remote")
        self.commit()
        self.run("dvc", "push")
        (theirs := self.clone(folder)).run("dvc", "pull")
        return theirs

    def is_clean(self):
        return self.stale() == set() and self.run("git", "status", "--porcelain") == ""

    def commit(self):
        self.run("git", "add", "--all")
        self.run("git", "commit", "--quiet", "--allow-empty", "--message", "A step")


def copy_of_checkout(folder):
    """The project as it stands, committed to a new repository, with no results."""
    for name in ("src", "custom", "plots"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    files = ".dvc/config .dvc/.gitignore .dvcignore .gitignore .gitattributes data/pdnc.sha256"
    for name in f"{files} dvc.yaml pyproject.toml README.md LICENSE".split():
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    shutil.copy(TEMPLATE / "params.yaml", folder)
    checkout = Study(folder)
    checkout.run("git", "init", "--quiet", "--initial-branch=main")
    checkout.commit()
    return checkout


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    study = Study(tmp_path_factory.mktemp("study"))
    create_study(study.folder, DEMO_STORY, offline=True)
    study.set(
        {"run.encoders": ["ngram", "noise"], "run.experiments": ["chapterwise", "reading_order"]}
    )
    study.repro()
    study.commit()
    return study


@pytest.fixture
def study(finished, tmp_path):
    return Study(shutil.copytree(finished.folder, tmp_path / "study"))
