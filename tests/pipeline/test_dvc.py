"""The pipeline, through real dvc."""

import json
import shutil

import pyarrow.parquet as pq

from fictional_voices import evaluate

SUMMARIES = {"summarise", "report"}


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


def test_a_change_to_scoring_never_encodes(study):
    code = study.folder / "src/fictional_voices/scoring/summaries.py"
    code.write_text(code.read_text().replace("round(4)", "round(1)"))
    assert study.repro() == scoring("ngram", "noise") | SUMMARIES
    written = json.loads((study.folder / "metrics/chapterwise/ngram.json").read_text())
    assert written["cq_auc"] == round(written["cq_auc"], 1)


def test_a_new_model_runs_its_own_stages_and_shows_in_the_report(study, checkpoints):
    shutil.copytree(checkpoints.luar(), study.folder / "custom/tiny")
    study.repro("normalise", "inspect")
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
