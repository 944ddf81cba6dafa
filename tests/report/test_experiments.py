import polars as pl
import pytest

from fictional_voices import load_encoder
from fictional_voices.experiments.published import MODELS
from fictional_voices.experiments.set_sizes import set_statistics
from fictional_voices.experiments.splits import ByChapter, build_sets
from fictional_voices.experiments.uncertainty import Reporting
from fictional_voices.report.experiments import results as results_module
from fictional_voices.report.experiments.findings import findings
from fictional_voices.report.experiments.paper_tables import auc_table
from fictional_voices.report.experiments.results import Results
from fictional_voices.report.experiments.write import write_experiments
from fictional_voices.workflows.evaluate import score_work, spaces


@pytest.fixture(scope="module")
def study(story):
    quotes = pl.concat(
        story.with_columns(work=pl.lit(f"w{n}"), title=pl.lit(f"<b>50% & {n}")) for n in range(12)
    )
    encoders = {name: load_encoder(name) for name in ("ngram", "delta", "quote_count", "noise")}
    scores = pl.concat(
        score_work(work, space).with_columns(encoder=pl.lit(name))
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
