"""docs/research.md, block by block, on a small corpus in place of PDNC."""

import re
import sys

import pytest
import yaml

from tests.conftest import ROOT
from tests.pipeline.conftest import Study


@pytest.mark.hub
def test_the_page_leads_to_a_paired_test_and_the_ten_worst_queries(shelf, tmp_path):
    page = (ROOT / "docs/research.md").read_text("utf-8")
    init, encoder, params, repro, notebook = re.findall(r"(?s)```\w+\n(.*?)```", page)
    shelf["work", "author", "chapter", "speaker", "text"].write_csv(tmp_path / "shelf.csv")
    Study(tmp_path).run("sh", "-ec", init.replace("\n", " --corpus shelf.csv\n", 1))
    study = Study(tmp_path / "my-study")
    (study.folder / re.search(r"Save it as `(.*?)`", page)[1]).write_text(encoder)
    for section, keys in yaml.safe_load(params).items():
        study.set({f"{section}.{key}": value for key, value in keys.items()})
    assert "train@habits" in study.run("sh", "-ec", repro)
    figures = "print(test['difference'][-1], len(worst), worst['line'].count())"
    *_, gap, worst, lines = study.run(sys.executable, "-c", notebook + figures).split()
    expected = study.metric("habits")["cq_auc"] - study.metric("voice")["cq_auc"]
    assert float(gap) == pytest.approx(expected, abs=2e-4) and worst == lines == "10"
    assert study.metric("habits")["cq_auc"] > 0.6
