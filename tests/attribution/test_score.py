import json
from itertools import permutations

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fictional_voices.attribution.benchmark.figures import calibration_error
from fictional_voices.attribution.benchmark.marking import mark
from fictional_voices.fiction.quote_table import complete
from fictional_voices.pipeline.defaults import DEMO_STORY


def table(speakers, texts, offsets=None):
    rows = pl.DataFrame({"work": "w", "chapter": 1, "speaker": list(speakers), "text": texts})
    if offsets is not None:
        rows = rows.with_columns(start=np.array(offsets), end=np.array(offsets) + 5)
    return complete(rows.with_columns(character=pl.col("speaker") != "?"))


@given(
    st.lists(
        st.tuples(st.sampled_from("abc"), st.sampled_from("xyz?"), st.booleans()),
        min_size=1,
        max_size=12,
    ),
    st.booleans(),
)
def test_marks_are_those_of_the_best_pairing_of_names(lines, with_offsets):
    lines = [("a", "x", True), *lines]
    texts = [f"line{n} of{n} it{n}" for n in range(len(lines))]
    kept = [n for n, (_, _, found) in enumerate(lines) if found]
    gold = table([who for who, _, _ in lines], texts, [10 * n for n in range(len(lines))])
    offsets = [10 * n for n in kept] if with_offsets else None
    predicted = table([lines[n][1] for n in kept], [texts[n] for n in kept], offsets)
    best = max(
        sum(
            found and (theirs, ours) in zip(order, "abc", strict=True)
            for ours, theirs, found in lines
        )
        for order in permutations("xyz")
    )
    assert mark(predicted, gold)["right"].sum() == best


def test_offsets_into_another_edition_are_not_trusted():
    texts = ["good morning", "is it raining", "not yet", "then come along"]
    gold, predicted = table("abab", texts, [0, 10, 20, 30]), table("xyxy", texts, [10, 20, 30, 40])
    assert mark(predicted, gold)["match"].to_list() == [0, 1, 2, 3]


def test_a_gold_stretch_in_parts_is_found_in_a_whole_book(story):
    gold = [
        (who, half)
        for who, text in story[40:60].select("speaker", "text").rows()
        for half in text.split(", ", 1)
    ]
    assert mark(story, table(*zip(*gold, strict=True)))["right"].all()


def test_calibration_by_hand():
    rows = pl.DataFrame({"confidence": [1.0, 0.9, 0.5, 0.5], "right": [True, False, True, True]})
    assert calibration_error(rows) == pytest.approx((0.9 + 1) / 4)


def test_the_command(voices, story, tmp_path):
    theirs = story.select(pl.col("speaker").replace({"Tansy": "Mrs. Pell"}).str.reverse(), "text")
    theirs[:-1].rename({"speaker": "guess"}).write_csv(tmp_path / "theirs.csv")
    code, output = voices(
        "score", tmp_path / "theirs.csv", DEMO_STORY, "--speaker", "guess", "--json"
    )
    merged = story[:-1].filter(pl.col("speaker").is_in(["Tansy", "Mrs. Pell"]))
    lost = 1 + merged["speaker"].value_counts()["count"].min()
    assert code == 0
    assert json.loads(output)[0]["accuracy"] == pytest.approx(1 - lost / len(story))
    assert "100.0% of 89 quotes are right" in voices("score", DEMO_STORY, DEMO_STORY)[1]


def test_what_cannot_be_scored_gets_a_message(voices, tmp_path):
    other, book = tmp_path / "other.csv", DEMO_STORY.with_suffix(".txt")
    other.write_text("speaker,text\nAnn,Zebras gallop\nBo,Quite so\n")
    assert voices("attribute", book, "--out", tmp_path / "o")[0] == 0
    for files, message in (
        ((other, DEMO_STORY), "same book"),
        ((DEMO_STORY, book), "cannot be the gold"),
        ((DEMO_STORY, tmp_path / "o"), "give GOLD second"),
    ):
        code, output = voices("score", *files)
        assert (code, message in output) == (2, True), output


def test_litbank_is_read_where_its_tokens_stand_in_the_novel(voices, tmp_path):
    files = {
        "original/7_mill.txt": "1. The Mill\n\nThe Mill\n\n“Don’t go,” said Ann.\n\n“I must.”\n",
        "quotations/tsv/7_mill_brat.txt": "The Mill\n“ Do n't go , ” said Ann .\n“ I must . ”\n",
        "quotations/tsv/7_mill_brat.ann": "QUOTE\tQ1\t1\t0\t1\t5\t-\nQUOTE\tQ2\t2\t0\t2\t4\t-\n"
        "ATTRIB\tQ1\tAnn-0\nATTRIB\tQ2\tBo-1\n",
        "coref/tsv/7_mill_brat.ann": "MENTION\tT1\t1\t7\t1\t7\tAnn\tPER\tPROP\nCOREF\tT1\tAnn-0\n",
        "ours.csv": "speaker,text\nA,Don't go\nA,I must\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    gold = tmp_path / "quotations/tsv/7_mill_brat.ann"
    assert (
        "50.0% of 2 quotes are right, and 100.0%" in voices("score", tmp_path / "ours.csv", gold)[1]
    )
    (tmp_path / "original/7_mill.txt").unlink()
    assert "7_mill.txt is missing" in voices("score", tmp_path / "ours.csv", gold)[1]


def test_booknlps_output_against_pdnc(voices, shared):
    theirs = next((shared / "samples/booknlp").glob("*.quotes"))
    (row,) = json.loads(voices("score", theirs, shared / "pdnc/data/Emma", "--json")[1])
    assert row["found"] > 0.97
    assert 0.4 < row["accuracy"] < 0.8
