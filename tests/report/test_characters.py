import csv

import numpy as np
import polars as pl
import pytest

from fictional_voices.characters.profile import profile_work
from fictional_voices.characters.words import log_odds_z
from fictional_voices.fiction.quote_table import complete
from fictional_voices.pipeline.defaults import DEMO_STORY
from fictional_voices.vectors import unit


def simulated(sizes, strength, seed=0, alike=()):
    random = np.random.default_rng(seed)
    speakers = np.repeat(np.arange(len(sizes)), sizes)
    chapters = random.integers(1, 13, len(speakers))
    voices = unit(random.normal(size=(len(sizes), 64)))
    voices[list(alike)] = voices[0]
    scenes = 0.1 * random.normal(size=(13, len(sizes), 64))  # topics that must earn nothing
    noise = random.normal(size=(len(speakers), 64))
    vectors = unit(strength * voices[speakers] + scenes[chapters, speakers] + noise + 1)
    rows = {"work": "w", "chapter": chapters, "speaker": speakers.astype(str), "text": "word"}
    return profile_work(complete(pl.DataFrame(rows)), vectors, "test").views


def test_talking_more_does_not_make_a_voice_more_distinct():
    runs = [simulated([600, 60, 60, 200, 200], 2, seed)["characters"] for seed in range(8)]
    hero, aside = (np.mean([run[i]["distinctiveness"] for run in runs]) for i in (0, -1))
    assert hero > 0.7
    assert hero == pytest.approx(aside, abs=0.04)


def test_voices_that_do_not_differ_are_seldom_called_distinct():
    rows = [c for seed in range(10) for c in simulated([300, 100, 40, 25], 0, seed)["characters"]]
    assert np.mean([c["verdict"] == "distinct" for c in rows]) <= 0.05


def test_two_who_share_a_voice_are_the_nearest_pair():
    views = simulated([100] * 4, 3, alike=[2])
    pairs = [row for row in views["likeness"] if row["character"] < row["other"]]
    nearest = max(pairs, key=lambda row: row["likeness"])
    assert (nearest["character"], nearest["other"]) == ("0", "2")
    places = np.array([[p["x"], p["y"]] for p in views["map"]])
    assert np.linalg.norm(places[1:] - places[0], axis=1).argmin() == 1


def test_weighted_log_odds_by_hand():
    gap = np.log((30 + 4) / (2000 - 34)) - np.log((10 + 4) / (10000 - 14))
    assert log_odds_z(30, 1000, 10, 9000) == pytest.approx(gap / np.sqrt(1 / 34 + 1 / 14))


def test_users_text_stays_text(tmp_path, voices, on_a_phone):
    quotes = pl.read_csv(DEMO_STORY).with_columns(
        pl.col("speaker").replace({"Tansy": "=SUM(A1)", "Mrs. Pell": "<script>alert(1)</script>"}),
        text="-" + pl.col("text") + " <img src=x>",
    )
    quotes.write_csv(tmp_path / "odd.csv")
    assert (
        voices("analyse", tmp_path / "odd.csv", "--encoder", "ngram", "--out", tmp_path / "o")[0]
        == 0
    )
    page = on_a_phone(tmp_path / "o/report.html")
    assert page.locator("script, img").count() == 0
    assert "<script>alert(1)</script>" in page.inner_text(".ranking")
    assert "Too little speech to judge" in page.inner_text("main")
    assert "<img src=x>" in page.locator("blockquote").first.inner_text()
    for table in (tmp_path / "o/tables").iterdir():
        rows = list(csv.DictReader(table.read_text("utf-8-sig").splitlines()))
        cells = [row[k] for row in rows for k in ("character", "text", "example") if k in row]
        assert "'=SUM(A1)" in cells
        assert not any(cell.startswith(("=", "-")) for cell in cells)
