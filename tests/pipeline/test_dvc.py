"""The pipeline, through real dvc."""

import json
import re
import shutil

import pyarrow.parquet as pq
import pytest

from fictional_voices import evaluate
from fictional_voices.pipeline.defaults import DEMO_STORY

SUMMARIES = {"fingerprint", "summarise", "report"}


def scoring(*encoders):
    return {f"score@{e}-{x}" for e in encoders for x in ("chapterwise", "reading_order")}


def test_a_second_run_does_nothing_and_agrees_with_python(study, story):
    assert study.repro() == set()
    written = json.loads((study.folder / "metrics/chapterwise/ngram.json").read_text())
    assert {"experiment": "chapterwise"} | written == evaluate(story, "ngram").row(0, named=True)
    plots = json.loads(study.run("dvc", "plots", "show", "--json"))
    assert len(plots["data"]["reading_order_cq"][0]["content"]["data"]["values"]) == 2 * 6


def test_a_worse_branch_shows_in_the_diff_and_fails_the_check(study):
    study.run("git", "switch", "--create", "worse")
    study.set({"encoders.ngram.features": 2})
    own = {"inspect@ngram", "encode@ngram", "characters"}
    assert study.repro() == own | scoring("ngram") | SUMMARIES
    study.commit()
    diff = json.loads(study.run("dvc", "metrics", "diff", "main", "--json"))
    assert diff["metrics/chapterwise/ngram.json"]["cq_auc"]["diff"] < -0.05
    table = study.run("voices", "check", code=1).splitlines()
    assert any("chapterwise/ngram/cq_auc" in row and "FAIL: worse" in row for row in table)


def test_a_threshold_reruns_only_its_experiment(study):
    study.set({"experiments.chapterwise.min_quotes": 8})
    own = {"sets@chapterwise", "score@ngram-chapterwise", "score@noise-chapterwise"}
    assert study.repro() == own | SUMMARIES


def test_a_new_model_runs_its_own_stages_and_shows_in_the_report(study, checkpoints):
    shutil.copytree(checkpoints.luar(), study.folder / "custom/tiny")
    study.set({"run.encoders": ["ngram", "noise", "luar"], "encoders.luar.model": "custom/tiny"})
    assert study.repro() == {"inspect@luar", "encode@luar"} | scoring("luar") | SUMMARIES
    page = (study.folder / "report/study/report.html").read_text()
    assert "custom/tiny (not the paper&#39;s luar)" in page
    metadata = pq.read_schema(study.folder / "data/vectors/luar/the_ferry.parquet").metadata
    assert {"model", "revision", "precision", "max_tokens"} <= set(json.loads(metadata[b"encoder"]))


def test_an_experiment_sets_a_parameter(study):
    study.run("dvc", "exp", "run", "-S", "encoders.noise.seed=1", "score@noise-chapterwise")
    assert "chapterwise/noise" in study.run("voices", "check", "--base", "HEAD", code=1)


def test_a_bad_model_fails_first_and_spoils_nothing(study):
    (study.folder / "empty").mkdir()
    bad = {"family": "transformers", "model": "empty"}
    study.set({"run.encoders": ["ngram", "noise", "bad"], "encoders.bad": bad, "scoring.seed": 1})
    output = study.run("dvc", "repro", code=255)
    assert "error: empty has no readable" in output
    assert "Running stage 'score" not in output
    assert "Running stage 'score@ngram" in study.run("dvc", "repro", "--keep-going", code=None)


def test_a_misspelt_parameter_is_named_at_once(study):
    study.set({"scoring.mached_draws": 5})
    output = study.run("dvc", "repro", code=255)
    assert "scoring: unknown key 'mached_draws'; did you mean 'matched_draws'?" in output


def leftovers(study, name):
    files = (f for part in ("data", "metrics") for f in (study.folder / part).rglob("*"))
    named = [str(f) for f in files if name in f.name and f.name != f"{name}.csv"]
    return named + re.findall(rf"(?m)^  \S*[@-]{name}\b.*", (study.folder / "dvc.lock").read_text())


@pytest.mark.parametrize(
    ("name", "run"),
    [
        ("noise", {"run.encoders": ["ngram"]}),
        ("reading_order", {"run.experiments": ["chapterwise"]}),
    ],
)
def test_what_is_taken_off_run_leaves_nothing_and_takes_one_acceptance(study, tmp_path, name, run):
    assert leftovers(study, name)
    study.set(run)
    study.repro()
    assert leftovers(study, name) == []
    assert "vanished" in study.run("voices", "check", "--base", "HEAD", code=1)
    entry = f"accepted: [{{metric: {name}, value: null, reason: Not needed.}}]"
    (study.folder / "accepted.yaml").write_text(entry)
    study.run("voices", "check", "--base", "HEAD")
    assert study.shared_with(tmp_path / "theirs").is_clean()


def test_another_branchs_scores_do_not_reach_this_ones_lock(study, tmp_path):
    study.run("git", "switch", "--create", "more")
    study.set({"run.encoders": ["ngram", "noise", "quote_count"]})
    study.repro()
    study.commit()
    study.run("git", "switch", "main")
    study.repro()
    assert study.run("git", "status", "--porcelain") == ""
    assert study.shared_with(tmp_path / "theirs").is_clean()


def test_line_endings_survive_a_clone(study, tmp_path, monkeypatch):
    for key, value in {"COUNT": "1", "KEY_0": "core.autocrlf", "VALUE_0": "true"}.items():
        monkeypatch.setenv(f"GIT_CONFIG_{key}", value)  # as on Windows
    windows = DEMO_STORY.read_bytes().replace(b"\n", b"\r\n")
    (study.folder / "corpus/windows.csv").write_bytes(windows)
    (study.folder / "custom/notes.txt").write_bytes(b"one\r\ntwo\n")
    study.repro()
    (study.folder / "corpus/~$open in Excel.xlsx").touch()
    theirs = study.shared_with(tmp_path / "theirs")
    assert study.is_clean()
    assert theirs.is_clean() and (theirs.folder / "corpus/windows.csv").read_bytes() == windows


def test_an_alias_file_counts_wherever_it_is(study):
    (aliases := study.folder / "aliases.csv").write_text("name,aliases\nTansy,Tan\n")
    study.set({"corpus.aliases": "aliases.csv"})
    study.repro("score@ngram-chapterwise")
    before = study.metric("ngram")
    aliases.write_text("name,aliases\nTansy,Mrs. Pell\n")
    study.repro("score@ngram-chapterwise")
    assert study.metric("ngram")["queries"] < before["queries"]
    study.set({"corpus.aliases": None})
    study.repro("fingerprint")
    assert "fingerprint" not in study.stale()


@pytest.mark.parametrize("place", ["custom/words", "elsewhere"])
def test_a_folder_that_an_option_names_counts_wherever_it_is(study, place):
    (study.folder / "custom/counts.py").write_text(
        "from pathlib import Path\n"
        "class Counts:\n"
        "    def __init__(self, folder): self.folder = Path(folder)\n"
        "    def encode(self, texts):\n"
        "        words = (self.folder / 'list.txt').read_text().split()\n"
        "        return [[1, *(text.count(word) for word in words)] for text in texts]\n"
    )
    (words := study.folder / place / "list.txt").parent.mkdir()
    words.write_text("zzz")
    counts = {"family": "python", "target": "custom/counts.py:Counts", "options": {"folder": place}}
    study.set({"encoders.counts": counts, "run.encoders": ["ngram", "noise", "counts"]})
    study.repro()
    assert study.metric("counts")["cq_auc"] == 0.5
    study.run("voices", "check")
    words.write_text("! ? Oh Aye")
    assert "encode@counts" in study.run("voices", "check", code=1)
    own = {"inspect@counts", "encode@counts"} | scoring("counts")
    assert study.repro() == own | SUMMARIES
    assert study.metric("counts")["cq_auc"] > 0.6


@pytest.mark.parametrize("place", ["data/encoders/voice/folds.safetensors", "data/vectors/noise"])
def test_a_file_that_no_stage_of_the_encoders_own_writes_is_refused(study, place):
    study.set({"run.encoders": ["ngram", "voice"], "encoders.voice.weights": place})
    assert "Copy it to custom/" in study.run("dvc", "repro", code=255)
    assert (study.folder / "data/vectors/noise").exists()


def test_a_stage_run_alone_is_filed_under_the_code_that_it_ran(study):
    code = (
        "class Own:\n    def encode(self, texts):\n        return [[len(t), 50] for t in texts]\n"
    )
    (study.folder / "custom/own.py").write_text(code)
    study.set({"encoders.own": {"family": "python", "target": "custom/own.py:Own"}})
    study.set({"run.encoders": ["ngram", "own"], "run.experiments": ["chapterwise"]})
    study.repro("score@own-chapterwise")
    before = study.metric("own")
    study.edit("custom/own.py", "len(t)", "t.count('!')")
    study.repro("--force", "--single-item", "encode@own", "score@own-chapterwise")
    assert study.metric("own") != before
    study.edit("custom/own.py", "t.count('!')", "len(t)")
    study.repro("score@own-chapterwise")
    assert study.metric("own") == before
