"""Which stages an edit to the code runs again, through real dvc in a copy of the checkout."""

import ast
import shutil
import sys

import pytest
from dvc.repo import Repo

from fictional_voices.pipeline.defaults import DEMO_STORY
from tests.pipeline.conftest import Study, copy_of_checkout

SRC = "src/fictional_voices/"
EXPERIMENT = {"run.experiments": ["chapterwise"]}


def change(checkout, *names):
    for name in names:
        with (checkout.folder / SRC / name).open("a") as file:
            file.write("\nEDITED = 1\n")


def comment_everywhere(checkout):
    for file in (checkout.folder / SRC).rglob("*.py"):
        tree = ast.parse(file.read_text())
        for node in ast.walk(tree):
            if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
                node.body.insert(0, ast.Expr(ast.Constant("Another docstring.")))
        file.write_text(f"# A comment.\n{ast.unparse(tree)}\n")


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """The whole PDNC pipeline, training too, recorded as run with empty outputs."""
    checkout = copy_of_checkout(tmp_path_factory.mktemp("checkout"))
    checkout.set(EXPERIMENT)
    checkout.repro("fingerprint")
    with Repo(str(checkout.folder)) as repo:
        for out in (checkout.folder / out.def_path for out in repo.index.outs):
            file = out if out.suffix else out / "empty"
            if not out.exists():
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text("{}")
    checkout.run("dvc", "commit", "--force")
    assert checkout.stale() == set()
    return checkout


def both(*encoders):
    return {f"{stage}@{encoder}" for stage in ("inspect", "encode") for encoder in encoders}


@pytest.mark.parametrize(
    ("edited", "outdated"),
    [
        (["encoders/lexical/ngram.py"], both("ngram")),
        (["encoders/transformer/sentence.py"], both("semantics")),
        (["encoders/voice/work.py"], both("voice") | {"characters"}),
        (
            ["encoders/transformer/inference/kernels.py"],
            both("voice", "semantics") | {"score_attribution@pdnc", "normalise", "characters"},
        ),
        (["export/tei.py"], set()),
        (["reading/formats/tei/speeches.py"], {"normalise"}),
        (
            ["corrections/folder.py", "corrections/revision.py", "report/book_page.py"],
            {"normalise"},
        ),
        (["report/experiments/findings.py"], {"report"}),
        (["report/templates/base.html"], {"report", "characters"}),
        (["attribution/benchmark/figures.py"], {"score_attribution@pdnc"}),
        (
            ["attribution/speakers/tracks.py"],
            {"score_attribution@pdnc", "normalise"},
        ),
        (["attribution/training/speakers.py"], set()),
        (None, set()),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_what_an_edit_outdates(recorded, tmp_path, edited, outdated):
    checkout = Study(shutil.copytree(recorded.folder, tmp_path / "checkout"))
    change(checkout, *edited) if edited else comment_everywhere(checkout)
    assert checkout.repro("fingerprint") == {"fingerprint"}
    assert checkout.stale() == outdated


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    checkout = copy_of_checkout(tmp_path_factory.mktemp("checkout"))
    shutil.copy(DEMO_STORY, checkout.folder)
    checkout.set(EXPERIMENT | {f"run.{key}": [] for key in ("fetch", "train", "attribute")})
    checkout.set({"run.encoders": ["delta", "ngram"], "corpus.path": DEMO_STORY.name})
    checkout.repro()
    checkout.commit()
    return checkout


@pytest.fixture
def checkout(run, tmp_path):
    return Study(shutil.copytree(run.folder, tmp_path / "checkout"))


def test_an_edit_to_one_family_reaches_its_figures_and_no_others(checkout):
    before = checkout.metric("ngram")
    checkout.edit(SRC + "encoders/lexical/ngram.py", "sublinear_tf=True", "use_idf=False")
    assert "encode@ngram: the code" in checkout.run("voices", "check", code=1)
    own = both("ngram") | {"score@ngram-chapterwise"}
    assert checkout.repro() == {"fingerprint", "summarise", "report"} | own
    assert checkout.metric("ngram") != before  # so it was the copy's code that ran


def test_an_edit_to_a_reader_that_changes_no_quote_goes_no_further(checkout):
    change(checkout, "reading/formats/tei/speeches.py")
    assert checkout.repro() == {"fingerprint", "normalise"}


def test_a_change_to_scoring_never_encodes(checkout):
    checkout.edit(SRC + "experiments/summaries.py", "round(4)", "round(1)")
    scores = {"score@delta-chapterwise", "score@ngram-chapterwise"}
    assert checkout.repro() == {"fingerprint", "summarise", "report"} | scores
    assert checkout.metric("ngram")["cq_auc"] == round(checkout.metric("ngram")["cq_auc"], 1)


def test_comments_outdate_no_metric_no_stage_and_no_cached_vector(checkout, tmp_path, monkeypatch):
    monkeypatch.setenv("VOICES_CACHE", str(tmp_path / "cache"))
    checkout.run("voices", "stage", "encode", "ngram")
    cached = sorted((tmp_path / "cache").iterdir())
    comment_everywhere(checkout)
    checkout.run("voices", "check")
    assert checkout.repro() == {"fingerprint"}
    checkout.run("voices", "stage", "encode", "ngram")
    assert sorted((tmp_path / "cache").iterdir()) == cached


def test_python_has_the_checkouts_parameters_only_in_its_folder(checkout, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(checkout.folder / "src"))
    code = (
        "import fictional_voices as v; print(v.__file__)\n"
        f"print(v.evaluate(v.read_corpus({str(DEMO_STORY)!r}), 'ngram').row(0))"
    )
    before = checkout.run(sys.executable, "-c", code)
    checkout.set({"encoders.ngram.features": 2, "experiments.chapterwise.min_quotes": 8})
    assert before.startswith(str(checkout.folder))
    assert checkout.run(sys.executable, "-c", code) != before
    assert Study(checkout.folder.parent).run(sys.executable, "-c", code) == before
