"""Which folder is a book's."""

import shutil
from pathlib import Path

import polars as pl
import pytest

from fictional_voices.corrections.store import Store
from fictional_voices.storage.folders import exclusive
from tests.corrections.conftest import Sheet, edit_book
from tests.pipeline.conftest import Study


@pytest.fixture
def corrected(run):
    run(out=None)
    Sheet("ferry-voices/quotes.csv").set(1, speaker="Tansy").save()


def another_book(path):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    text = Path("ferry.txt").read_text().replace("Tansy", "Edith").replace("Hale", "Stone")
    Path(path).write_text(text)
    return path


@pytest.mark.parametrize("edited", [False, True])
def test_a_book_is_known_under_another_name_from_another_folder(
    run, corrected, monkeypatch, edited
):
    Path("drafts").mkdir()
    Path("elsewhere").mkdir()
    book = Path("ferry.txt").rename("drafts/final.txt").resolve()
    if edited:
        edit_book("three days", "a week", book)
    monkeypatch.chdir("elsewhere")
    assert "Corrections kept: 1." in run(book=book, out=None)
    assert Sheet("../ferry-voices/quotes.csv").fixed == {1: "Tansy"}
    assert "your edits to this book are in" in run(book=book, out="fresh")


def test_two_books_of_one_name_share_nothing(run, corrected):
    other = another_book("other/ferry.txt")
    assert "ferry-2-voices" in run(book=other, out=None)
    assert "Edith" in Sheet("ferry-2-voices/cast.csv")["name"]
    assert "holds the results for ferry.txt" in run(book=other, out="ferry-voices", code=2)
    assert "Corrections kept: 1." in run(out=None)


def test_a_shelf_uses_each_books_corrections_and_counts_it_once(run, corrected, voices):
    another_book("shelf/two/ferry.txt")
    Path("shelf/one").mkdir()
    for name in ("ferry.txt", "ferry-voices"):
        shutil.move(name, "shelf/one")
    for _ in range(2):
        assert voices("analyse", "shelf", "--encoder", "ngram")[0] == 0
        one, two = pl.read_parquet("shelf-voices/quotes.parquet").partition_by("work")
        assert (len(one), one["speaker"][1], two["speaker"][1]) == (89, "Tansy", "Captain Stone")
        next(Path("shelf/one").glob("*.txt")).rename("shelf/one/renamed.txt")


def test_analyse_says_what_became_of_the_corrections_and_keeps_a_books_own_report(
    corrected, voices
):
    edit_book('"When the fog lifts, ma\'am," said Captain Hale. "Not afore."', "He was silent.")
    code, output = voices("analyse", "ferry.txt", "--encoder", "ngram")
    page = Path("ferry-voices/report.html").read_text()
    assert code == 0 and "speakers are predicted" in output
    assert all("match no line of the book: 1." in told for told in (output, page))
    output = voices("analyse", "ferry.txt", another_book("b.txt"), "--encoder", "ngram")[1]
    assert "ferry-and-b-voices" in output and Path("ferry-voices/report.html").read_text() == page


@pytest.mark.hub  # its stages are other processes, which have the real model
def test_a_study_takes_a_book_with_its_corrections_and_follows_new_ones(run, corrected, voices):
    assert voices("init", "study", "--corpus", "ferry.txt")[0] == 0
    study = Study(Path("study"))
    study.set({"run.encoders": ["delta"]})

    def speakers():
        study.repro("normalise")
        return pl.read_parquet("study/data/quotes.parquet")["speaker"][:2].to_list()

    assert speakers() == ["Mrs. Pell", "Tansy"]
    run(book="study/corpus/ferry.txt", out=None)
    Sheet("study/corpus/ferry-voices/quotes.csv").set(0, speaker="Tansy").save()
    assert speakers() == ["Tansy", "Tansy"]


def test_a_second_run_at_once_is_kept_out(run):
    run()
    with exclusive(Path("o")):
        assert "another run is writing" in run(code=2)


def test_a_users_own_book_txt_is_never_written_over(run):
    Path("o").mkdir()
    Path("o/book.txt").write_text("my manuscript")
    assert "would be written over" in run(code=2)
    assert Path("o/book.txt").read_text() == "my manuscript"


def test_a_run_on_a_copy_does_not_take_the_folder_from_the_original(run, corrected):
    run(book=shutil.copy("ferry.txt", "backup.txt"), out="ferry-voices")
    edit_book("three days", "a week")
    assert "Corrections kept: 1." in run(out=None)


def test_a_copy_under_another_name_starts_afresh_and_says_where_the_edits_are(run, corrected):
    output = run(book=shutil.copy("ferry.txt", "copy.txt"), out=None)
    assert "are in ferry-voices" in output and Sheet("copy-voices/quotes.csv").fixed == {}


def test_a_version_opens_whether_it_was_stored_whole_or_by_column(run):
    run()
    store = Store(Path("o/corrections.db"))
    store.put("version", "whole", store.latest.model_dump_json())
    store.commit()
    assert Store(store.path).version("whole") == store.latest
    assert len(store.latest.quotes) > 80
