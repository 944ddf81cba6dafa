"""`voices check` fails on metrics that are not those of what is beside them, even with no data."""

import pytest


def checked_in_a_clone(study, code):
    study.commit()
    return study.clone(study.folder.with_name("clone")).run("voices", "check", code=code)


@pytest.mark.parametrize(
    ("name", "old", "new", "reason"),
    [
        (
            "params.yaml",
            "features: 2048",
            "features: 2",
            "encode@ngram: encoders.ngram has changed",
        ),
        ("params.yaml", "matched_draws: 20", "matched_draws: 5", "scoring has changed"),
        ("params.yaml", "  - noise\n", "  - noise\n  - delta\n", "score@delta-chapterwise"),
        ("corpus/the_ferry.csv", "marrow", "turnip", "normalise: corpus has changed"),
        (
            "metrics/chapterwise/ngram.json",
            '"cq_auc": 0.',
            '"cq_auc": 0.9',
            "not as it was written",
        ),
        ("dvc.yaml", "stage sets ${item.experiment}", "stage sets explicit", "command has changed"),
    ],
)
def test_a_change_that_was_not_run(study, name, old, new, reason):
    study.edit(name, old, new)
    output = checked_in_a_clone(study, code=1)
    assert "the metrics are stale" in output and reason in output


@pytest.mark.parametrize(
    ("target", "reason"),
    [
        ("encode@noise", "data/vectors/noise has changed"),
        ("score", "summarise: data/scores has changed"),
    ],
)
def test_a_run_that_stopped_short(study, target, reason):
    study.set({"encoders.noise.seed": 1})
    study.repro(target)
    assert reason in checked_in_a_clone(study, code=1)


def test_metrics_with_no_lock(study):
    (study.folder / "dvc.lock").unlink()
    assert "never run" in checked_in_a_clone(study, code=1)


def test_a_change_that_no_metric_depends_on_passes(study):
    study.set({"report.seed": 1, "check.tolerance": 0.01, "encoders.delta.words": 5})
    (study.folder / "custom/notes.txt").write_text("To try: delta.")
    assert "0 of" in checked_in_a_clone(study, code=0)


def test_a_corpus_that_dvc_keeps_need_not_be_pulled(study):
    study.run("git", "rm", "-r", "--cached", "--quiet", "corpus")
    study.run("git", "commit", "--quiet", "--message", "Leave the corpus to DVC")
    study.run("dvc", "add", "corpus")
    checked_in_a_clone(study, code=0)
    study.edit("corpus/the_ferry.csv", "marrow", "turnip")
    assert "corpus has changed" in study.run("voices", "check", code=1)
    study.run("dvc", "add", "corpus")
    assert "normalise: corpus has changed" in study.run("voices", "check", code=1)


def test_a_model_that_dvc_keeps_is_asked_for(study):
    (study.folder / "custom/aliases.csv").write_text("name,aliases\nTansy,Tan\n")
    study.run("dvc", "add", "custom/aliases.csv")
    study.set({"corpus.aliases": "custom/aliases.csv"})
    study.repro()
    assert "run `dvc pull`" in checked_in_a_clone(study, code=2)
