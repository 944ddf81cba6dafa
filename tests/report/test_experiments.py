import re
import shutil
import subprocess
from dataclasses import replace

import polars as pl
import pytest

from fictional_voices import load_encoder
from fictional_voices.experiments.published import MODELS
from fictional_voices.experiments.set_sizes import set_statistics
from fictional_voices.experiments.splits import ByChapter, build_sets
from fictional_voices.experiments.uncertainty import Reporting
from fictional_voices.fiction.quote_table import with_ids
from fictional_voices.pipeline.defaults import default_params
from fictional_voices.report.experiments import cases
from fictional_voices.report.experiments import results as results_module
from fictional_voices.report.experiments.findings import findings
from fictional_voices.report.experiments.paper_tables import auc_table
from fictional_voices.report.experiments.results import Results
from fictional_voices.report.experiments.write import write_experiments
from fictional_voices.workflows.evaluate import score_work
from fictional_voices.workflows.spaces import spaces


@pytest.fixture(scope="module")
def study(story):
    quotes = pl.concat(
        story.with_columns(work=pl.lit(f"w{n}"), title=pl.lit(f"<b>50% & {n}")) for n in range(12)
    )
    awkward = pl.lit("*[é] $_#{ \\x ^~|\n\n") + pl.col("speaker")
    quotes = with_ids(quotes).with_columns(name=awkward, text=awkward + pl.col("text"))
    encoders = {name: load_encoder(name) for name in ("ngram", "delta", "quote_count", "noise")}
    scores = pl.concat(
        score_work(work, space, default_params()).with_columns(encoder=pl.lit(name))
        for name, encoder in encoders.items()
        for work, space in spaces(quotes, encoder)
    )
    sizes = {"chapterwise": set_statistics(build_sets(quotes, ByChapter()))}
    models = {name: encoder.provenance for name, encoder in encoders.items()}
    return Results(scores, quotes, sizes, models, Reporting())


def test_the_page_in_a_browser(study, tmp_path, on_a_phone):
    write_experiments(study, tmp_path)
    page = on_a_phone(tmp_path / "report.html")
    best = study.estimates.filter(experiment="chapterwise", measure="cq_auc")["mean"].max()
    assert f"{100 * best:.1f}% of the time" in page.inner_text("#findings")
    assert "<b>50% & 0" in page.inner_text("#chapterwise_per_work")
    assert "published" not in page.inner_text("#chapterwise")  # this is not PDNC
    assert (
        r"\textless{}b\textgreater{}50\% \& 0"
        in (tmp_path / "tables/chapterwise_per_work.tex").read_text()
    )
    assert pl.read_csv(tmp_path / "tables/chapterwise.csv")["cq_auc"].max() == round(best, 4)


def test_the_latex_tables_compile_and_can_be_referred_to(study, tmp_path):
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex, with booktabs")
    scores = study.scores.with_columns(margin=-1.0)  # so that there are lines to quote
    write_experiments(replace(study, scores=scores), tmp_path)
    names = [file.stem for file in (tmp_path / "tables").glob("*.tex")]
    assert "chapterwise_confusions" in names
    body = "".join(rf"\input{{tables/{name}}}\ref{{tab:{name}}}\clearpage" for name in names)
    start = r"\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}"
    (tmp_path / "all.tex").write_text(start + body + r"\end{document}")
    for _ in range(2):
        command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "all"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True)
        assert done.returncode == 0, done.stdout
    assert b"undefined" not in done.stdout and b"Overfull \\hbox" not in done.stdout
    for name in names:
        assert not re.search(r"Table \d", (tmp_path / f"tables/{name}.tex").read_text())


def test_the_cases_are_those_of_the_queries(study):
    noise = study.scores.filter(experiment="chapterwise", encoder="noise")
    pairs = cases.confusions(study, "chapterwise", "noise").data
    wrong = noise.filter(pl.col("rank") > 1).group_by("work", "speaker", "rival").len()
    assert pairs["mistaken"].to_list() == wrong["len"].sort(descending=True).head(10).to_list()
    lines = pairs.join(study.quotes, left_on="misleading_quote", right_on="quote_id")
    for ours, theirs in (("line", "text"), ("speaker", "speaker_right"), ("work", "work_right")):
        assert lines[ours].to_list() == lines[theirs].to_list()
    means = noise.group_by("work", "speaker").agg(pl.mean("cq_auc"))["cq_auc"].sort()
    hardest, easiest = (t.data["cq_auc"] for t in cases.extremes(study, "chapterwise", "noise"))
    assert hardest.to_list() == pytest.approx(means[:10].to_list())
    assert easiest.to_list() == pytest.approx(means.reverse()[:10].to_list())


def test_too_few_authors_are_said_in_place_of_a_verdict(study):
    few = replace(study, quotes=study.quotes.with_columns(author=pl.col("work").str.slice(0, 2)))
    two = replace(few, scores=few.scores.filter(pl.col("work") < "w6"))
    assert "too few authors for any test" in findings(two)[1][1]
    assert "too few" not in findings(study)[1][1]


def test_the_findings_follow_the_results(study):
    assert findings(study)[0][1].startswith("Yes.")
    scores = study.scores.filter(encoder="noise").with_columns(pl.col("^c[cq]_auc.*$") * 0.7)
    chance = Results(scores, study.quotes, study.set_sizes, {"noise": {}}, study.settings)
    assert findings(chance)[0][1].startswith("Too close to call")


@pytest.mark.parametrize(("model", "published"), [(MODELS["luar"], "81.6 (6.2)"), ("mine", "–")])
def test_only_the_real_model_stands_beside_its_published_figure(
    study, monkeypatch, model, published
):
    monkeypatch.setattr(results_module, "PDNC_SIZE", (12, len(study.quotes)))
    scores = study.scores.filter(encoder="ngram").with_columns(encoder=pl.lit("luar"))
    results = Results(scores, study.quotes, {}, {"luar": {"model": model}}, study.settings)
    label, figure, *_ = auc_table(results, "chapterwise").rows[0]
    assert (label == "luar", figure) == (model == MODELS["luar"], published)
