"""`format_1/o` was written by commit c3d903a, and has one correction that was not yet run."""

import json
import shutil
from pathlib import Path

import pytest

from tests.corrections.conftest import Sheet, edit_book


@pytest.fixture(autouse=True)
def old(run):
    shutil.copytree(Path(__file__).with_name("format_1") / "o", "o")
    shutil.copy("o/book.txt", "ferry.txt")


def test_it_opens_with_its_one_correction(run):
    before = Sheet()
    assert "Corrections kept: 1." in run()
    assert Sheet().fixed == {11: "Tansy"}
    assert all(Sheet()[column] == before[column] for column in ("chapter", "start", "end", "text"))
    assert json.loads(Path("o/.written.json").read_text()) == {"format": 2}


@pytest.mark.parametrize("book_changed", [False, True])
def test_with_every_kind_of_edit_that_was_not_yet_run(run, book_changed):
    sheet, text = Sheet(), Path("ferry.txt").read_text()
    untouched = Sheet()
    sheet.header.append("Remark")
    sheet.rows = [[*row, ""] for row in sheet.rows]
    sheet.set(0, speaker="the gull", Remark="Who?").set(2, confidence="1", chapter="1a")
    sheet.set(1, end=str(text.index('" said Captain')))
    sheet.save(rows=[n for n in range(len(sheet.rows)) if n != 3])
    Sheet("o/cast.csv").set(1, name="Skipper", aliases="Captain Hale").save()
    if book_changed:
        edit_book("three days", "all of a long week")
    for _ in range(2):
        run()
        now = Sheet()
        assert now.fixed == {0: "the gull", 2: "Mrs. Pell", 10: "Tansy"}
        assert (now["Remark"][0], now["chapter"][2], now["speaker"][1]) == ("Who?", "1a", "Skipper")
        assert now["text"][1] == "When the fog lifts, ma'am,"
        assert now["text"][2:] == [untouched["text"][2], *untouched["text"][4:]]
        untouched.save()  # it had stayed open since before the upgrade


def test_without_its_record_only_confirmed_rows_count_and_the_table_is_kept(run):
    Sheet().set(11, confidence="1").save()
    Path("o/.written.json").unlink()
    assert "quotes.csv.1.bak" in run()
    assert Sheet().fixed == {11: "Tansy"}


@pytest.mark.parametrize(
    ("record", "message"), [('{"format": 3}', "a later"), ("[]", "damaged"), ("{", "damaged")]
)
def test_a_record_that_cannot_be_read_stops_the_run_and_changes_nothing(run, record, message):
    Path("o/.written.json").write_text(record)
    before = Path("o/quotes.csv").read_bytes()
    assert message in run(code=2)
    assert Path("o/quotes.csv").read_bytes() == before


def test_a_table_that_was_saved_filtered_drops_no_quote(run):
    texts = Sheet()["text"]
    Sheet().save(rows=range(5, len(texts)))
    assert "put back" in run() and Sheet()["text"] == texts
