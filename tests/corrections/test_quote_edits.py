"""Edits to quotes.csv."""

import json
from pathlib import Path

import polars as pl
import pytest

from tests.corrections.conftest import Sheet, edit_book

TALK = """Ann and Bob were there, and so was Cy.

"It is late," said Ann.

"It is not," said Bob.

"That is what you say," said Cy.

CHAPTER II

It was the next day, and two of them were in the boat.

""" + "\n\n".join(f'"Is that the number {n}?"' for n in range(8))


def test_the_outputs_and_a_second_run_that_changes_none(run):
    run()
    table = pl.read_csv("o/quotes.csv")
    assert table.columns[:7] == ["work", "chapter", "start", "end", "speaker", "confidence", "text"]
    lines = Path("o/quotes.jsonl").read_text().splitlines()
    assert [json.loads(line) | {"parts": 0} for line in lines] == table.with_columns(
        parts=0
    ).to_dicts()
    assert set(Sheet("o/cast.csv")["name"]) == {"Captain Hale", "Mrs. Pell", "Tansy", "Mr. Finch"}
    assert Path("ferry.txt").read_text()[table["start"][0] :].startswith("I wonder")
    before = {file: file.read_bytes() for file in Path("o").iterdir()}
    assert "Corrections" not in run()
    assert {file: file.read_bytes() for file in Path("o").iterdir()} == before


def test_correcting_confirming_and_taking_back(run):
    run()
    Sheet().set(0, speaker="the gull").set(1, confidence="1").save()
    for _ in range(2):
        assert "Corrections kept: 2." in run()
        assert Sheet().fixed == {0: "the gull", 1: "Captain Hale"}
    Sheet().set(0, speaker="").save()
    run()
    assert Sheet().fixed == {1: "Captain Hale"} and Sheet()["speaker"][0] == "Mrs. Pell"


@pytest.mark.parametrize("pair", [("Ann", "Cy"), ("Cy", "Bob")])
def test_a_correction_improves_the_lines_around_it(run, pair):
    Path("talk.txt").write_text(TALK)
    run(book="talk.txt")
    Sheet().set(3, speaker=pair[0], confidence="1").set(4, speaker=pair[1], confidence="1").save()
    run(book="talk.txt")
    assert tuple(Sheet()["speaker"][5:9]) == pair * 2


def test_changed_guesses_are_marked_and_a_run_can_be_undone_and_confirmed(run):
    Path("talk.txt").write_text(TALK)
    run(book="talk.txt")
    first = Sheet()
    absent = ({"Ann", "Bob", "Cy"} - set(first["speaker"][3:5])).pop()
    first.set(3, speaker=absent).save()
    proofread = Path("o/quotes.csv").read_bytes()
    assert "Guesses that this run changed" in run(book="talk.txt")
    pairs = enumerate(zip(first["speaker"], Sheet()["speaker"], strict=True))
    assert Sheet()["changed_from"] == [old * (old != new) for _, (old, new) in pairs]
    run(book="talk.txt")  # which changes nothing, and so is not the run to undo
    run("--undo", book="talk.txt")
    assert Path("o/quotes.csv").read_bytes() == proofread
    run("--confirm", "all", book="talk.txt")
    assert Sheet().fixed == dict(enumerate(first["speaker"]))


def test_confirming_some_chapters(run):
    assert "nothing to confirm" in run("--confirm", "1", code=2)
    run()
    assert "no earlier run" in run("--undo", code=2)
    assert "no chapter 5" in run("--confirm", "4-5", code=2)
    before = Sheet()
    run("--confirm", "1,3-4")
    assert Sheet().fixed == {
        n: s for n, s in enumerate(before["speaker"]) if before["chapter"][n] != "2"
    }


def test_undo_keeps_a_copy_of_edits_made_since(run):
    run()
    Sheet().set(0, speaker="Tansy").save()
    run()
    Sheet().set(1, speaker="the gull").save()
    assert "quotes.csv.1.bak" in run("--undo")
    assert "the gull" in Path("o/quotes.csv.1.bak").read_text()


@pytest.mark.parametrize("dropped", [(), ("row_id",), ("row_id", "written_as", "changed_from")])
def test_a_table_left_open_over_many_runs_says_only_what_was_typed(run, dropped):
    run()
    stale = Sheet().without(*dropped)
    for n, cast in enumerate(("Tansy", "Mr. Finch", "Captain Hale")):
        stale.set(n, speaker="the gull").save()
        Path("o/cast.csv").write_text(f"name\nMrs. Pell\n{cast}")  # which changes most guesses
        run()
        edit_book("The ferry at", "“A new first line.”\n\nThe ferry at")
        run()
    assert Sheet().fixed == dict.fromkeys((3, 4, 5), "the gull")


def test_a_filtered_table_loses_no_row_and_a_quote_is_dropped_by_saying_so(run):
    run()
    texts = Sheet()["text"]
    Sheet().set(0, speaker="Tansy").set(1, speaker="Not speech").save()
    run()
    Sheet().set(5, speaker="the gull").save(rows=[7, 5])
    assert "put back: 86" in run()
    assert Sheet().fixed == {0: "Tansy", 5: "the gull"}
    assert Sheet()["text"] == texts[:1] + texts[2:]


def test_adding_splitting_and_overlapping_quotes(run):
    run()
    sheet, text = Sheet(), Path("ferry.txt").read_text()
    sheet.rows.append(list(sheet.rows[1]))
    sheet.set(1, end=str(text.index('" said Captain'))).set(-1, start=str(text.index("Not afore")))
    sheet.rows.append([""] * len(sheet.header))
    sheet.set(-1, start=str(text.index("The ferry")), end=str(text.index(" had not"))).save()
    for _ in range(2):
        run()
        assert Sheet()["text"][:4:2] == ["The ferry at Saltmarsh", "When the fog lifts, ma'am,"]
        assert Sheet()["text"][3] == "Not afore." and Sheet().fixed == {}
        edit_book("FERRY", "OLD FERRY")
    Sheet().set(0, end="500").save()
    assert "row 2: start and end overlap" in run(code=2)


def test_the_users_own_columns_and_chapters_stay_as_they_were_typed(run):
    run()
    sheet = Sheet().set(0, chapter="Prelude")
    sheet.header += ["My Notes", "", "my notes"]
    sheet.rows = [[*row, "", "", ""] for row in sheet.rows]
    sheet.rows[2][-3:] = own = ["=1+1", "no header", "again"]
    sheet.save()
    run()
    Sheet().save(rows=[9])
    run()
    assert Sheet().header[-3:] == ["My Notes", "", "my notes"]
    assert Sheet().rows[2][-3:] == ["'=1+1", *own[1:]] and Sheet()["chapter"][:2] == [
        "Prelude",
        "1",
    ]


@pytest.mark.parametrize(
    "lost", [[".written.json"], ["corrections.db", ".written.json", "book.txt"]]
)
def test_the_table_alone_gives_back_its_corrections(run, lost):
    run()
    Sheet().set(0, speaker="Tansy").save()
    run()
    Sheet().set(1, speaker="the gull").save()
    for name in lost:
        Path("o", name).unlink()
    run()
    assert Sheet().fixed == {0: "Tansy", 1: "the gull"}


def test_a_damaged_store_stops_the_run_and_changes_nothing(run):
    run()
    before = Path("o/quotes.csv").read_bytes()
    Path("o/corrections.db").write_bytes(b"not a database" * 100)
    assert "corrections.db is damaged" in run(code=2)
    assert Path("o/quotes.csv").read_bytes() == before


def test_a_correction_is_placed_by_its_context_or_kept_until_it_can_be(run):
    late = 'He looked at the water for a long time.\n\n"Ain\'t told me."\n\nIt was enough.\n\n'
    run()
    Sheet().set(3, speaker="Tansy").save()
    run()
    whole = Path("ferry.txt").read_text()
    edit_book('"Ain\'t told me."\n\n', "")
    edit_book("CHAPTER II", late + "CHAPTER II")
    assert "match no line of the book: 1." in run()
    assert Sheet().fixed == {} and Sheet("o/unplaced.csv")["text"] == ["Ain't told me."]
    Path("ferry.txt").write_text(whole.replace("'", "’").replace("Ain’t told me", "Hain’t told me"))
    run()
    assert Sheet().fixed == {3: "Tansy"} and not Path("o/unplaced.csv").exists()


@pytest.mark.parametrize("decimals", [0, 1])
def test_a_column_shown_with_fewer_decimals_confirms_nothing(run, decimals):
    Path("talk.txt").write_text(TALK)
    run(book="talk.txt")
    sheet = Sheet()
    for n, sure in enumerate(sheet["confidence"]):
        sheet.set(n, confidence=f"{float(sure):.{decimals}f}")
    sheet.save()
    run(book="talk.txt")
    assert sheet.fixed and Sheet().fixed == {}


def test_a_sort_that_leaves_the_ids_behind_and_a_garbling_save_are_no_edits(run):
    Path("ferry.txt").write_text(
        Path("ferry.txt").read_text().replace("Tansy", "Zoë").replace("'", "’")
    )
    run()
    before, sheet = Path("o/quotes.csv").read_bytes(), Sheet()
    ordered = sorted(sheet.rows, key=lambda row: row[4])
    sheet.rows = [[*row[:-1], name] for row, name in zip(ordered, sheet["row_id"], strict=True)]
    sheet.save()
    Path("o/quotes.csv").write_text(Path("o/quotes.csv").read_text().encode().decode("cp1252"))
    run()
    assert Path("o/quotes.csv").read_bytes() == before


def test_second_thoughts_in_a_table_that_stays_open(run):
    run()
    sheet, texts = Sheet(), Sheet()["text"]
    end = int(sheet["end"][0])
    for speaker, cut in (("not speech", 9), ("", 14), ("", 9)):
        sheet.set(1, speaker=speaker).set(0, end=str(end - cut)).save()
        assert "match no line" not in run()
        assert Sheet()["text"][0] == texts[0][:-cut]
    assert Sheet()["text"][1:] == texts[1:]
