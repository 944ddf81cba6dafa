import json
import shutil
from pathlib import Path

import polars as pl
import pytest

from fictional_voices.corrections import folder as folder_module
from fictional_voices.pipeline.defaults import DEMO_STORY
from fictional_voices.storage.folders import exclusive

TALK = """Ann and Bob were there, and so was Cy.

"It is late," said Ann.

"It is not," said Bob.

"That is what you say," said Cy.

CHAPTER II

It was the next day, and two of them were in the boat.

""" + "\n\n".join(f'"Is that the number {n}?"' for n in range(8))


@pytest.fixture
def run(tmp_path, monkeypatch, voices):
    monkeypatch.chdir(tmp_path)
    shutil.copy(DEMO_STORY.with_suffix(".txt"), "ferry.txt")

    def run(*options, book="ferry.txt", code=0):
        found, output = voices("attribute", book, "--out", "o", *options)
        assert found == code, output
        return output

    return run


def table():
    return pl.read_csv("o/quotes.csv")


def correct(row, speaker):
    quotes = table()
    quotes[row, "speaker"] = speaker
    # As a spreadsheet in much of Europe saves it.
    quotes.write_csv("o/quotes.csv", separator=";", decimal_comma=True, line_terminator="\r\n")


def test_the_outputs(run, tmp_path):
    run()
    assert table().columns == ["work", "chapter", "start", "end", "speaker", "confidence", "text"]
    lines = (tmp_path / "o/quotes.jsonl").read_text().splitlines()
    assert list(map(json.loads, lines)) == table().to_dicts()
    assert set(pl.read_csv("o/cast.csv")["name"]) == {
        "Captain Hale",
        "Mrs. Pell",
        "Tansy",
        "Mr. Finch",
    }
    first = table().row(0, named=True)
    assert (tmp_path / "ferry.txt").read_text()[first["start"] :].startswith("I wonder")
    before = table()
    assert "Corrections" not in run()
    assert table().equals(before)


def test_a_folder_of_format_1_opens_with_its_one_correction(run):
    shutil.copytree(Path(__file__).with_name("format_1") / "o", "o")
    shutil.copy("o/book.txt", "ferry.txt")
    before = table()
    assert "Corrections kept: 1." in run()
    assert table().filter(confidence=1)["speaker", "text"].rows() == [("Tansy", "Aye, ma'am.")]
    assert table().drop("speaker", "confidence").equals(before.drop("speaker", "confidence"))


@pytest.mark.parametrize(
    ("record", "message"), [('{"format": 2}', "a later"), ("[]", "damaged"), ("{", "damaged")]
)
def test_a_record_that_cannot_be_read_stops_the_run_and_changes_nothing(run, record, message):
    run()
    correct(0, "Tansy")
    Path("o/.written.json").write_text(record)
    before = Path("o/quotes.csv").read_bytes()
    assert message in run(code=2)
    assert Path("o/quotes.csv").read_bytes() == before


def test_edits_survive_any_number_of_runs(run, tmp_path):
    run()
    table().with_columns(remark=pl.lit("mine")).slice(1).write_csv("o/quotes.csv")
    correct(0, "the gull")
    with (tmp_path / "o/cast.csv").open("a") as file:
        file.write("Wellington,the marrow,\n")
    cast = (tmp_path / "o/cast.csv").read_bytes()
    for _ in range(2):
        assert "Corrections kept: 1." in run()
        assert table()["speaker", "confidence", "remark"].row(0) == ("the gull", 1, "mine")
        assert table()["text"][0].startswith("When the fog")
        assert (tmp_path / "o/cast.csv").read_bytes() == cast


@pytest.mark.parametrize("pair", [("Ann", "Cy"), ("Cy", "Bob")])
def test_a_correction_improves_the_lines_around_it(run, tmp_path, pair):
    (tmp_path / "talk.txt").write_text(TALK)
    run(book="talk.txt")
    quotes = table()
    for row, speaker in zip((3, 4), pair, strict=True):
        quotes[row, "speaker"], quotes[row, "confidence"] = speaker, 1
    quotes.write_csv("o/quotes.csv")
    run(book="talk.txt")
    assert tuple(table()["speaker"][5:9]) == pair * 2


def test_a_correction_follows_its_line_through_an_edit_of_the_book(run, tmp_path):
    run()
    correct(3, "Tansy")
    book = tmp_path / "ferry.txt"
    book.write_text('"A new first line."\n\n' + book.read_text())
    assert "The book has changed" in run()
    assert table()["speaker", "confidence", "text"].row(4) == ("Tansy", 1, "Ain't told me.")
    assert (tmp_path / "o/quotes.csv.1.bak").exists()


def test_a_given_cast_never_replaces_an_edited_one(run, tmp_path):
    (tmp_path / "cast.csv").write_text("name,aliases\nSkipper,Captain Hale\nAunt,Mrs. Pell\nTansy,")
    run("--cast", "cast.csv")
    assert table()["speaker"][1] == "Skipper"
    own = tmp_path / "o/cast.csv"
    own.write_text(own.read_text().replace("Skipper", "Orrin"))
    assert "has your edits" in run("--cast", "cast.csv", code=2)
    run()
    assert table()["speaker"][1] == "Orrin"


@pytest.mark.parametrize("writes", [1, 2, 3])
def test_a_kill_between_writes_loses_no_edit_and_invents_none(run, tmp_path, monkeypatch, writes):
    run()
    correct(1, "Tansy")
    cast = tmp_path / "o/cast.csv"
    cast.write_text(cast.read_text().replace("Mrs. Pell,", "Aunt,Mrs. Pell"))
    done = []

    def dying(write):
        def call(*arguments, **options):
            write(*arguments, **options)
            done.append(write)
            if len(done) == writes:
                raise OSError("killed")

        return call

    with monkeypatch.context() as patch:
        for name in ("write_json", "write_csv"):
            patch.setattr(folder_module, name, dying(getattr(folder_module, name)))
        run(code=2)
    assert "Corrections kept: 1." in run()
    assert table()["speaker"][:2].to_list() == ["Aunt", "Tansy"]


def test_a_second_run_at_once_or_another_book_is_kept_out(run, tmp_path):
    run()
    with exclusive(tmp_path / "o"):
        assert "another run is writing" in run(code=2)
    assert "holds the results for ferry" in run(book=shutil.copy("ferry.txt", "other.txt"), code=2)


def test_analyse_goes_through_the_corrections_and_says_predicted(run, voices, tmp_path):
    run()
    correct(1, "Tansy")
    code, output = voices("analyse", "ferry.txt", "--encoder", "ngram", "--out", "o")
    assert code == 0 and "speakers are predicted" in output
    assert pl.read_parquet("o/quotes.parquet")["speaker"][1] == "Tansy"
    assert "predicted, not annotated" in (tmp_path / "o/report.html").read_text()


def test_a_users_own_book_txt_is_never_written_over(run, tmp_path):
    (tmp_path / "o").mkdir()
    (tmp_path / "o/book.txt").write_text("my manuscript")
    assert "would be written over" in run(code=2)
    assert (tmp_path / "o/book.txt").read_text() == "my manuscript"


def test_a_table_saved_from_before_the_last_run_pins_no_guess(run, tmp_path):
    run()
    stale = (tmp_path / "o/quotes.csv").read_bytes()
    (tmp_path / "o/cast.csv").write_text("name\nMrs. Pell\nCaptain Hale")
    run()
    (tmp_path / "o/quotes.csv").write_bytes(stale)
    assert "Corrections" not in run()


def test_a_folder_of_books_uses_each_ones_corrections_and_counts_it_once(run, voices, tmp_path):
    run()
    correct(1, "Tansy")
    (tmp_path / "books").mkdir()
    shutil.move("ferry.txt", "books")
    shutil.move("o", "books/ferry-voices")
    assert voices("analyse", "books", "--encoder", "ngram")[0] == 0
    quotes = pl.read_parquet("books-voices/quotes.parquet")
    assert (len(quotes), quotes["speaker"][1]) == (89, "Tansy")
