"""A stage that uses code or a parameter which is not recorded for it would go stale."""

import importlib
import re
import subprocess
import sys

import pytest
from dvc.repo import Repo

from fictional_voices import settings
from fictional_voices.encoders.registry import FAMILIES
from fictional_voices.pipeline.defaults import TEMPLATE
from fictional_voices.pipeline.fingerprints import ALWAYS_CHANGED
from fictional_voices.provenance import imports
from fictional_voices.provenance.contents import files_in
from fictional_voices.provenance.imports import PACKAGE
from tests.conftest import ROOT

STAGES = sorted(file.stem for file in PACKAGE.glob("stages/[a-z]*.py"))


def stages(folder):
    with Repo(str(folder)) as repo:
        for stage in repo.index.stages:
            _, _, name, *arguments = stage.cmd.split()
            params = [key for dep in stage.params for key in dep.params]
            if name != "fingerprint":
                yield name, arguments, [dep.def_path for dep in stage.deps], params


def test_every_stage_depends_on_its_own_fingerprint(study):
    study.set({"run.fetch": ["pdnc"], "run.attribute": ["pdnc"]})
    study.set({"run.encoders": ["voice"], "run.train": ["voice"]})
    listed = list(stages(study.folder))
    assert {name for name, *_ in listed} == set(STAGES) - {"fingerprint"}
    for name, arguments, deps, _ in listed:
        own = f"{name}@{arguments[0]}" if name in ("inspect", "encode") else name
        assert f"data/fingerprints/{own}" in deps


def test_a_study_has_the_projects_own_pipeline():
    ours, theirs = (
        re.sub(rb"- code: .*", b"", ALWAYS_CHANGED.sub(b"", file.read_bytes()))
        for file in (ROOT / "dvc.yaml", TEMPLATE / "pipeline.yaml")
    )
    assert ours == theirs
    for name in ("data/pdnc.sha256", "plots/curves.vl.json"):
        assert (ROOT / name).read_bytes() == (TEMPLATE / name.split("/")[1]).read_bytes()


@pytest.fixture
def counted(monkeypatch):
    """The files that go into the digest of some modules."""

    def files(*modules):
        seen = set()
        monkeypatch.setattr(imports, "content_digest", lambda path: seen.update(files_in(path)))
        imports.code_digest(*(f"fictional_voices.{module}" for module in modules))
        return seen

    return files


@pytest.mark.parametrize("stage", STAGES)
def test_a_fingerprint_covers_all_that_python_really_imports(stage, counted):
    code = (
        f"import sys, fictional_voices.stages.{stage}\n"
        "print(*(m.__file__ for n, m in sys.modules.items() if 'fictional_voices' in n), sep='\\n')"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    assert set(loaded) <= set(map(str, counted(f"stages.{stage}")))


def test_every_data_file_of_a_stage_is_in_a_fingerprint(counted):
    modules = [f"stages.{stage}" for stage in (*STAGES, "training.folds")]
    modules += [f"encoders.{target.split(':')[0]}" for target in FAMILIES.values()]
    data = {file for file in files_in(PACKAGE) if file.suffix not in (".py", ".typed")}
    assert not any(file.suffix == ".pyc" for file in counted(*modules))
    assert {file.relative_to(PACKAGE).parts[0] for file in data - counted(*modules)} == {
        "demo",
        "pipeline",
        "review",
    }


def test_no_family_runs_on_anothers_code_but_voice_on_its_backbone(counted):
    modules = {family: f"encoders.{target.split(':')[0]}" for family, target in FAMILIES.items()}
    files = {
        family: PACKAGE / f"{module.replace('.', '/')}.py" for family, module in modules.items()
    }
    uses = {
        (family, other)
        for family, module in modules.items()
        for other in modules
        if other != family and files[other] in counted(module, "stages.encode")
    }
    assert uses == {("voice", "transformers")}


def unlisted(name, arguments, listed, monkeypatch):
    """The parameters that a stage reads and does not depend on."""
    read, asked = settings.read_yaml, []

    def watched(path, model, *keys):
        asked.append(".".join(keys))
        return read(path, model, *keys)

    with monkeypatch.context() as patch:
        patch.setattr(settings, "read_yaml", watched)
        importlib.import_module(f"fictional_voices.stages.{name}").main(*arguments)
    return set(asked) - set(listed)


def test_every_stage_lists_the_parameters_it_reads(study, monkeypatch):
    monkeypatch.chdir(study.folder)
    ran = set()
    for name, arguments, _, listed in stages(study.folder):
        assert unlisted(name, arguments, listed, monkeypatch) == set(), name
        ran.add(name)
    assert unlisted("sets", ["explicit"], ["experiments.explicit"], monkeypatch) == {"targets"}

    # The stages that only run on PDNC are held to the same rule by reading their source.
    for name, _, _, listed in stages(ROOT):
        source = (PACKAGE / f"stages/{name}.py").read_text()
        for section in re.findall(r'read_params\(f?"(\w+)', source) if name not in ran else ():
            assert any(key.startswith(section) for key in listed), name


def test_no_stage_can_reach_all_the_parameters_or_the_defaults(counted):
    others = counted(*(f"stages.{stage}" for stage in STAGES if stage != "fingerprint"))
    assert not {PACKAGE / "pipeline/params.py", PACKAGE / "pipeline/defaults.py"} & others
