"""A class in `run.train`, through real DVC."""

import shutil

import polars as pl
import pytest

from fictional_voices import VoicesError, evaluate, load_encoder
from fictional_voices.pipeline.init import create_study
from tests.conftest import ROOT
from tests.pipeline.conftest import Study


@pytest.fixture(scope="module")
def trained(shelf, tmp_path_factory):
    study = Study(tmp_path_factory.mktemp("trained"))
    shelf["work", "author", "chapter", "speaker", "text"].write_csv(study.folder / "shelf.csv")
    create_study(study.folder, study.folder / "shelf.csv", offline=True)
    shutil.copy(ROOT / "tests/learners.py", study.folder / "custom")
    study.set({"encoders.mine": {"family": "python", "target": "custom/learners.py:Memoriser"}})
    study.set({"run.encoders": ["mine"], "run.train": ["mine"], "run.experiments": ["chapterwise"]})
    study.repro("summarise")
    study.commit()
    return study


@pytest.fixture
def study(trained, tmp_path):
    return Study(shutil.copytree(trained.folder, tmp_path / "study"))


def test_a_memoriser_scores_at_chance_and_python_gives_the_studys_figure(study, monkeypatch):
    assert study.metric("mine")["cq_auc"] == pytest.approx(0.5, abs=0.03)
    monkeypatch.chdir(study.folder)
    quotes = pl.read_parquet("data/quotes.parquet")
    assert evaluate(quotes, "mine")["cq_auc"].item() == study.metric("mine")["cq_auc"]
    fitted = load_encoder("mine").fit(quotes.filter(work="w0"))
    with pytest.raises(VoicesError, match="was fitted on w0"):
        evaluate(quotes, fitted)


def test_vectors_follow_what_was_learned_from_and_the_users_folds(study, shelf):
    """A copy of a work under another author: only folds that part the two can leak."""
    copy = shelf.filter(work="w0").with_columns(work=pl.lit("copy"), author=pl.lit("other"))
    columns = "work", "author", "chapter", "speaker", "text"
    pl.concat([shelf, copy])[columns].write_csv(study.folder / "shelf.csv")

    def score_of_w0(fold_of_copy):
        rows = [f"w{n};{n % 2}" for n in range(10)]
        own = "\n".join(["Work;Fold", *rows, f"copy;{fold_of_copy}"])
        (study.folder / "folds.csv").write_text(own)
        assert "stale" in study.run("voices", "check", code=1)
        study.repro("summarise")
        assert (study.folder / "folds.csv").read_text() == own
        return pl.read_csv(study.folder / "metrics/per_work.csv").filter(work="w0")["cq_auc"].item()

    assert score_of_w0(1) == 1
    assert score_of_w0(0) < 0.7
    assert study.repro("summarise") == set()


def test_taken_off_the_list_it_is_not_fitted_whatever_another_branch_left(study):
    record = study.folder / "data/encoders/mine/folds.json"
    left = record.read_bytes()
    study.set({"run.train": []})
    assert "run.train has changed" in study.run("voices", "check", code=1)
    study.edit("custom/learners.py", "self.speakers |=", "self.speakers |= 1 / 0 or")
    study.repro("inspect@mine")
    record.write_bytes(left)
    assert "encode@mine" in study.repro("encode@mine")


def test_a_new_work_is_added_below_all_that_the_user_wrote(study):
    rows = [f"w{n};{'AB'[n % 2]};mine {n}" for n in range(9)]
    (study.folder / "folds.csv").write_text("\n".join(["Work;Fold;Why", *rows, "later;;unread"]))
    study.repro("folds")
    found = pl.read_csv(study.folder / "folds.csv")
    assert found["Work", "Fold", "Why"].rows()[-3:] == [
        ("w8", "A", "mine 8"),
        ("later", "", "unread"),
        ("w9", "b", None),  # with w1, its author's
    ]


def test_an_experiment_is_a_base_and_each_change_has_its_interval(study):
    target = "encoders.mine.target=custom/learners.py:Vocabulary"
    study.run("dvc", "exp", "run", "--name", "words", "-S", target, "summarise")
    better = study.metric("mine")["cq_auc"]
    study.run("git", "reset", "--hard")
    output = study.run("voices", "check", "--base", "words", code=1)
    row = next(line for line in output.splitlines() if "chapterwise/mine/cq_auc" in line)
    _, _, base, _, change, interval, verdict, _ = map(str.strip, row.split("|"))
    low, high = map(float, interval.split(" to "))
    assert float(base) == better and low < float(change) < high < 0 and "worse" in verdict
