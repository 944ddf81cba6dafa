import json
import re
import shutil
import subprocess
import sys

import numpy as np
import polars as pl
import pytest

from fictional_voices import VoicesError, attribute, evaluate, read_corpus
from fictional_voices.encoders.lexical.ngram import NgramEncoder
from fictional_voices.fiction.language import is_english
from fictional_voices.pipeline.defaults import DEMO_STORY
from tests.conftest import ROOT


def test_outputs_and_a_second_run_that_encodes_nothing(tmp_path, voices, monkeypatch, story):
    command = ("analyse", DEMO_STORY, "--encoder", "ngram", "--out", tmp_path)
    assert voices(*command)[0] == 0
    page = (tmp_path / "report.html").read_bytes()
    assert pl.read_parquet(tmp_path / "quotes.parquet").equals(story)
    assert json.loads((tmp_path / "metrics/chapterwise/ngram.json").read_text())["queries"] == 12
    assert "oh" in pl.read_csv(tmp_path / "tables/words.csv").filter(character="Tansy")["phrase"]
    monkeypatch.setattr(NgramEncoder, "_encode", None)
    assert voices(*command)[0] == 0
    assert (tmp_path / "report.html").read_bytes() == page


def test_another_language_gets_ngram_and_skips_say_why(tmp_path, voices):
    lines = ["Wann fährt die Fähre?", "Wenn der Nebel steigt.", "Und wann ist das?", "Weiß nicht."]
    rows = "".join(f"{'AB'[i % 2]},{line}\n" for i, line in enumerate(lines * 20))
    (tmp_path / "de.csv").write_text("speaker,text\n" + rows)
    code, output = voices("analyse", tmp_path / "de.csv", "--out", tmp_path / "o")
    assert code == 0 and "explicit experiment is skipped: nothing says" in output
    assert [file.name for file in (tmp_path / "o/metrics").glob("*/*")] == ["ngram.json"] * 2


def test_one_speaker_is_refused(tmp_path, voices):
    (tmp_path / "solo.csv").write_text("speaker,text\nAnn,Hello\nann,Anyone?\nAll,No\n")
    code, output = voices("analyse", tmp_path / "solo.csv", "--out", tmp_path / "o")
    assert code == 2 and "solo" in output and "only one speaker, Ann" in output
    assert not (tmp_path / "o").exists()


def test_any_frame_and_any_object_can_be_evaluated(story):
    class Exclaims:
        def encode(self, texts):
            return np.array([["!" in text, "!" not in text] for text in texts])

    bare = story["work", "chapter", "speaker", "text"].cast({"chapter": pl.String})
    assert evaluate(bare, Exclaims())["cq_auc"].min() > 0.7
    with pytest.raises(VoicesError, match="no column 'speaker'"):
        evaluate(bare.drop("speaker"), Exclaims())


def test_the_readmes_python_example(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.S)[1], {})
    assert "chapterwise" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("module", "heavy"),
    [
        ("fictional_voices.cli.app", "numpy polars pydantic torch"),
        ("fictional_voices.stages.score", "torch sklearn"),
        ("fictional_voices.pipeline.defaults as d; d.default_params()", "torch sklearn"),
    ],
)
def test_light_imports(module, heavy):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert not set(heavy.split()) & set(loaded.split())


def test_the_samples_languages(shared):
    plays = read_corpus(shared / "samples/plays").partition_by("work")
    foreign = [play["work"][0] for play in plays if not is_english(play["text"].to_list())]
    assert foreign == ["buechner-woyzeck", "moliere-avare"]


@pytest.mark.parametrize("name", ["tables/lines.csv", "quotes.parquet", "metrics/explicit/a.json"])
def test_a_users_file_in_the_output_folder_is_never_written_over(tmp_path, voices, name):
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_text("mine")
    code, output = voices("analyse", DEMO_STORY, "--encoder", "ngram", "--out", tmp_path)
    assert code == 2 and "would be written over" in output
    assert (tmp_path / name).read_text() == "mine"


def test_old_figures_go_only_when_new_ones_of_other_quotes_come(tmp_path, voices, story):
    story.head(70).write_parquet(tmp_path / "less.parquet")

    def after(path, encoder):
        voices("analyse", path, "--encoder", encoder, "--out", tmp_path / "o")
        return sorted(file.stem for file in (tmp_path / "o/metrics/chapterwise").iterdir())

    assert after(DEMO_STORY, "ngram") == ["ngram"]
    assert after(DEMO_STORY, "delta") == ["delta", "ngram"]
    assert after(tmp_path / "less.parquet", "quote_count") == ["delta", "ngram"]  # refused
    assert after(tmp_path / "less.parquet", "delta") == ["delta"]


def test_chapters_need_not_count_from_one(story):
    bare = story["work", "chapter", "speaker", "text"]
    shifted = bare.with_columns(pl.col("chapter") + 100)
    assert evaluate(shifted, "delta").equals(evaluate(bare, "delta"))
    for only in (1, "1"):
        with pytest.raises(VoicesError, match="chapterwise experiment is skipped"):
            evaluate(bare.with_columns(chapter=pl.lit(only)), "delta")
    with pytest.raises(VoicesError, match="not str"):
        evaluate("talk.csv", "delta")


def test_no_figure_outlives_the_column_that_it_came_from(tmp_path, voices, story):
    def after(table, encoder):
        table.write_csv(tmp_path / "talk.csv")
        voices("analyse", tmp_path / "talk.csv", "--encoder", encoder, "--out", tmp_path / "o")
        return sorted(p.name for p in (tmp_path / "o/metrics").glob("explicit*/**/*"))

    bare = story["chapter", "speaker", "text"]
    typed = bare.with_columns(quote_type=pl.lit("explicit"))
    assert after(typed, "ngram") == ["ngram.json"]
    assert after(typed, "delta") == ["delta.json", "ngram.json"]
    assert after(bare, "delta") == []
    assert not (tmp_path / "o/metrics/explicit").exists()


@pytest.mark.parametrize("labels", [["1", "2", "9", "10"], ["1.2", "1.9", "1.11", "2.1"]])
def test_a_frame_and_a_file_number_their_chapters_alike(tmp_path, story, labels):
    label = pl.col("chapter").replace_strict(dict(enumerate(labels, 1)))
    table = story.select("work", label, "speaker", "text").sort("chapter", maintain_order=True)
    table.write_csv(tmp_path / "talk.csv")
    assert table["chapter"].unique(maintain_order=True).to_list() != labels
    expected = evaluate(story.drop("quote_type"), "delta")
    assert evaluate(table, "delta").equals(expected)
    assert evaluate(read_corpus(tmp_path / "talk.csv"), "delta").equals(expected)


@pytest.mark.parametrize("name", ["story.TXT", "story.md", "story"])
def test_every_interface_takes_the_same_books(tmp_path, voices, name):
    book = shutil.copy(DEMO_STORY.with_suffix(".txt"), tmp_path / name)
    assert voices("attribute", book, "--out", tmp_path / "o")[0] == 0
    written, table = pl.read_csv(tmp_path / "o/quotes.csv"), attribute(book)
    assert table["speaker", "confidence"].equals(written["speaker", "confidence"])
    assert read_corpus(book).equals(table.drop("parts"))


def test_a_folders_notes_are_not_taken_for_a_book(tmp_path, story):
    shutil.copy(DEMO_STORY, tmp_path)
    (tmp_path / "about.md").write_text("Where this table came from.")
    for suffix in (".txt", ".md"):
        shutil.copy(DEMO_STORY.with_suffix(".txt"), tmp_path / f"the_ferry{suffix}")
    quotes = read_corpus(tmp_path)
    assert quotes.drop("notes").equals(story.drop("notes")) and "about.md" in quotes["notes"][0]
