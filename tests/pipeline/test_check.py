import json
import shutil
from pathlib import Path

import pytest

from fictional_voices.pipeline.defaults import TEMPLATE
from fictional_voices.pipeline.gate.compare import compare
from fictional_voices.pipeline.params import GateSettings
from tests.pipeline.conftest import Study

BASE = {"queries": 50, "cc_auc": 0.8, "cq_auc": 0.6, "cc_auc_std": 0.1}
NOWHERE = "there is no git revision or DVC experiment 'nowhere'"


@pytest.fixture
def repo(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(TEMPLATE / "params.yaml", tmp_path)
    study = Study(tmp_path)
    study.run("git", "init", "--initial-branch=main")
    study.commit()
    write("ngram")
    write("noise")
    study.commit()
    return study


def write(encoder, **changes):
    file = Path(f"metrics/chapterwise/{encoder}.json")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps({k: v for k, v in (BASE | changes).items() if v != "gone"}))


@pytest.mark.parametrize(
    ("encoder", "changes", "verdict"),
    [
        ("ngram", {"cq_auc": 0.597}, None),
        ("ngram", {"cq_auc": 0.9, "cc_auc_std": 0.0}, None),
        ("ngram", {"cq_auc": 0.5969}, "worse"),
        ("ngram", {"cq_auc": None}, "became null"),
        ("ngram", {"cq_auc": float("nan")}, "became null"),
        ("ngram", {"cq_auc": "gone"}, "vanished"),
        ("ngram", {"queries": 51}, "count changed"),
        ("noise", {"cq_auc": 0.61}, "moved"),
        ("delta", {}, None),
    ],
)
def test_verdicts(repo, voices, encoder, changes, verdict):
    write(encoder, **changes)
    code, output = voices("check", "--base", "HEAD")
    assert code == (1 if verdict else 0)
    assert (f"FAIL: {verdict}" if verdict else "0 of") in output


def test_a_reproduction_may_not_rise_or_add_a_metric(repo, voices):
    assert voices("check", "--base", "HEAD", "--both-ways")[0] == 0
    write("ngram", cq_auc=0.9)
    write("delta")
    code, output = voices("check", "--base", "HEAD", "--both-ways")
    assert code == 1 and "FAIL: moved" in output and "FAIL: appeared" in output


def test_an_encoder_taken_out_of_the_run_has_vanished_though_its_file_stays(repo, voices):
    repo.set({"run.encoders": ["noise"]})
    assert "vanished" in voices("check", "--base", "HEAD")[1]


def test_an_accepted_drop_holds_for_its_value_only(repo, voices):
    (repo.folder / "accepted.yaml").write_text(
        "accepted: [{metric: chapterwise/ngram/cq_auc, value: 0.55, reason: Fewer features.}]"
    )
    write("ngram", cq_auc=0.55)
    code, output = voices("check", "--base", "HEAD")
    assert code == 0 and "accepted: Fewer features." in output
    write("ngram", cq_auc=0.5)
    assert voices("check", "--base", "HEAD")[0] == 1


def test_the_default_base(repo, voices):
    code, output = voices("check")
    assert code == 0 and "no metrics" in output
    repo.run("git", "switch", "--create", "work")
    write("ngram", cq_auc=0.5)
    repo.commit()
    repo.commit()
    assert voices("check")[0] == 1  # against the merge-base, not the parent
    repo.run("git", "branch", "--force", "main", "HEAD^")
    repo.run("git", "switch", "main")
    assert voices("check")[0] == 1  # on main, against the parent


def test_missing_history_is_an_error_not_a_pass(repo, voices, tmp_path, monkeypatch):
    assert voices("check", "--base", "nowhere") == (2, f"error: {NOWHERE}\n")
    repo.run("git", "clone", "--depth=1", tmp_path.as_uri(), "shallow")
    monkeypatch.chdir(tmp_path / "shallow")
    code, output = voices("check")
    assert code == 2 and "shallow" in output


def test_a_name_accepts_only_what_was_removed(repo, voices):
    (repo.folder / "accepted.yaml").write_text(
        "accepted: [{metric: ngram, value: null, reason: X}]"
    )
    for changes in ({"cq_auc": None}, {"cq_auc": "gone"}, {"cq_auc": 0.1}):
        write("ngram", **changes)
        assert voices("check", "--base", "HEAD")[0] == 1
    repo.set({"run.encoders": ["noise"]})
    assert voices("check", "--base", "HEAD")[0] == 0
    repo.set({"run.encoders": ["delta"]})
    assert voices("check", "--base", "HEAD")[0] == 1  # noise went too


def test_an_accuracy_on_found_quotes_is_no_count():
    before = {"attribution/found_quotes": 0.85, "attribution/newer_quotes": 90}
    after = {"attribution/found_quotes": 0.851, "attribution/newer_quotes": 91}
    assert [c.problem for c in compare(before, after, GateSettings())] == [None, "count changed"]
