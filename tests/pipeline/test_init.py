import json
import shutil

import yaml

from fictional_voices.pipeline.defaults import DEMO_STORY
from fictional_voices.pipeline.params import load_params


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_nothing_is_ever_overwritten(tmp_path, voices):
    (tmp_path / "params.yaml").write_text("mine: 1")
    code, output = voices("init", tmp_path, "--demo")
    assert code == 2 and "params.yaml already exists" in output
    assert contents(tmp_path) == {tmp_path / "params.yaml": b"mine: 1"}


def test_a_corpus_inside_the_study_stays_where_it_is(tmp_path, voices):
    (tmp_path / "my plays").mkdir()
    shutil.copy(DEMO_STORY, tmp_path / "my plays")
    (tmp_path / ".gitignore").write_text("mine")
    assert voices("init", tmp_path, "--corpus", tmp_path / "my plays")[0] == 0
    params = load_params(tmp_path / "params.yaml")
    assert (params.corpus.path, params.run.fetch) == ("my plays", [])
    assert (tmp_path / ".gitignore").read_text() == "mine"


def test_editing_one_work_encodes_only_that_work(study, tmp_path, monkeypatch):
    monkeypatch.setenv("VOICES_CACHE", str(tmp_path / "cache"))
    second = study.folder / "corpus/second.csv"
    second.write_text(DEMO_STORY.read_text().replace("marrow", "turnip"))
    study.repro("encode@ngram")
    before = contents(tmp_path / "cache")
    second.write_text(DEMO_STORY.read_text().replace("marrow", "pumpkin"))
    study.repro("encode@ngram")
    assert (len(before), len(contents(tmp_path / "cache"))) == (2, 3)


def test_a_tables_own_column_names_reach_the_parameters(tmp_path, voices):
    (tmp_path / "talk.csv").write_text("sp,text,reel\nA,Yes,1\nB,No,2")
    options = ("--corpus", tmp_path / "talk.csv", "--speaker", "sp", "--chapter", "reel")
    assert voices("init", tmp_path / "study", *options)[0] == 0
    columns = load_params(tmp_path / "study/params.yaml").corpus.columns
    assert (columns.speaker, columns.chapter) == ("sp", ("reel",))


def test_a_study_holds_no_code_and_gates_itself(tmp_path, voices):
    assert voices("init", tmp_path, "--demo")[0] == 0
    assert not list(tmp_path.rglob("*.py"))
    (job,) = yaml.safe_load((tmp_path / ".github/workflows/study.yml").read_text())["jobs"].values()
    commands = "\n".join(step.get("run", "") for step in job["steps"])
    assert commands.index("-r requirements.txt") < commands.index("voices check")
    version = json.loads((tmp_path / "voices.lock").read_text())["version"]
    assert voices("--version") == (0, f"fictional-voices {version}\n")


def test_a_projects_own_files_keep_their_lines(tmp_path, voices):
    own = {"README.md": "Mine", "requirements.txt": "numpy", ".gitattributes": "* text=auto"}
    for name, text in own.items():
        (tmp_path / name).write_text(text)
    assert voices("init", tmp_path, "--demo")[0] == 0
    readme, requirements, attributes = ((tmp_path / name).read_text() for name in own)
    assert readme == "Mine" and requirements.startswith("numpy\nfictional-voices")
    assert attributes.startswith("* text=auto\n") and attributes.endswith("* -text\n")
