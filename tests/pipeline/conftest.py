import shutil
import subprocess

import pytest
import yaml

from fictional_voices.study.create import create_study
from fictional_voices.study.defaults import DEMO_STORY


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

    def commit(self):
        self.run("git", "add", "--all")
        self.run("git", "commit", "--quiet", "--allow-empty", "--message", "A step")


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
