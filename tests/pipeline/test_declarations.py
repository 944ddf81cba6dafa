"""A stage that uses code or a parameter which dvc.yaml does not list would go stale."""

import ast
import importlib
from pathlib import Path

import pytest
from dvc.repo import Repo

from fictional_voices.core.params import load_params
from tests.conftest import ROOT

# Imports point one way: each package may use only those listed.
LAYERS = {
    "core": "",
    "corpus": "core",
    "encoders": "core",
    "experiments": "core",
    "scoring": "core",
    "regression": "core",
    "training": "core encoders",
    "attribution": "core corpus",
    "characters": "core",
    "report": "core scoring characters",
    "study": "core corpus",
}


def imports(file):
    """The project's files that this one imports, at any depth of its code."""
    for node in ast.walk(ast.parse(file.read_text())):
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{file}: a relative import"
            names = [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
        for name in names:
            for root in (ROOT / "src", ROOT):
                path = root / name.replace(".", "/")
                yield from (
                    p for p in (path.with_suffix(".py"), path / "__init__.py") if p.exists()
                )


def closure(file):
    found, waiting = {file}, [file]
    while waiting:
        new = set(imports(waiting.pop())) - found
        found |= new
        waiting += new
    return found


def unlisted_code(script, deps):
    paths = (file.relative_to(ROOT) for file in closure(ROOT / script))
    return [path for path in paths if not any(path.is_relative_to(dep) for dep in deps)]


def stages(folder):
    with Repo(str(folder)) as repo:
        for stage in repo.index.stages:
            _, _, module, *arguments = stage.cmd.split()
            params = [key for dep in stage.params for key in dep.params]
            yield module, arguments, [dep.def_path for dep in stage.deps], params


def test_every_stage_lists_the_code_it_imports():
    listed = list(stages(ROOT))
    assert {m for m, *_ in listed} == {f"stages.{f.stem}" for f in ROOT.glob("stages/[a-z]*.py")}
    for module, _, deps, _ in listed:
        assert unlisted_code(module.replace(".", "/") + ".py", deps) == [], module


def test_unlisted_code_would_be_noticed():
    missing = unlisted_code("stages/score.py", ["stages", "src/fictional_voices/core"])
    assert Path("src/fictional_voices/scoring/auc.py") in missing


class Watched:
    """Parameters that note how far they are opened, down to a key that the stage lists."""

    def __init__(self, value, listed, path=()):
        self._value, self._listed, self._path = value, listed, path

    def _open(self, key, value):
        path = ".".join((*self._path, key))
        if path in self._listed:
            return value
        assert any(key.startswith(f"{path}.") for key in self._listed), f"{path} is not listed"
        return Watched(value, self._listed, (*self._path, key))

    def __getattr__(self, key):
        return self._open(key, getattr(self._value, key))

    def __getitem__(self, key):
        return self._open(key, self._value[key])


def run_watched(module, arguments, listed, monkeypatch):
    stage = importlib.import_module(module)
    params = Watched(load_params(), listed)
    monkeypatch.setattr(stage, "load_params", lambda: params, raising=False)
    stage.main(*arguments)


def test_every_stage_lists_the_parameters_it_reads(study, monkeypatch):
    monkeypatch.chdir(study.folder)
    ran = set()
    for module, arguments, _, listed in stages(study.folder):
        run_watched(module, arguments, listed, monkeypatch)
        ran.add(module)
    with pytest.raises(AssertionError, match="targets is not listed"):
        run_watched("stages.sets", ["chapterwise"], ["experiments.chapterwise"], monkeypatch)

    # The stages that only run on PDNC are held to the same rule by reading their source.
    for module, _, _, listed in stages(ROOT):
        source = (ROOT / f"{module.replace('.', '/')}.py").read_text()
        if module not in ran:
            for use in source.split("load_params(")[1:]:
                assert any(use.startswith(f").{key.split('.')[0]}") for key in listed), module


def test_only_stages_and_commands_read_params_yaml():
    for script in ROOT.glob("stages/*.py"):
        for file in closure(script) - {script}:
            assert file.name == "params.py" or "load_params(" not in file.read_text(), file


def test_imports_point_one_way():
    package = ROOT / "src/fictional_voices"
    layers = LAYERS | {"analysis": " ".join(LAYERS), "cli": " ".join([*LAYERS, "analysis"])}
    for file in package.glob("*/**/*.py"):
        own = file.relative_to(package).parts[0]
        used = {found.relative_to(package).parts[0] for found in imports(file)}
        assert used <= {own, *layers[own].split()}, file
