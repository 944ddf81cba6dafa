"""Edits to cast.csv."""

from pathlib import Path

import pytest

from tests.corrections.conftest import Sheet

CAST = "o/cast.csv"
NEWCOMER = '\n\n"I am the new boy," said Wilf.\n\n"So you are," said Tansy.\n\n"I am," said Wilf.\n'


def cast():
    return dict(zip(Sheet(CAST)["name"], Sheet(CAST)["aliases"], strict=True))


def edited(who, **cells):
    return (sheet := Sheet(CAST)).set(sheet["name"].index(who), **cells)


@pytest.mark.parametrize("edits", [False, True])
def test_people_in_a_new_chapter_are_found_and_a_stale_table_does_not_remove_them(run, edits):
    run()
    stale = edited("Tansy", gender="F") if edits else Sheet(CAST)
    stale.save()
    with Path("ferry.txt").open("a") as book:
        book.write(NEWCOMER)
    for _ in range(2):
        run()
        assert Sheet()["speaker"][-1] == "Wilf"
        stale.save()


def test_a_merge_needs_only_the_alias(run):
    run()
    edited("Captain Hale", aliases="Captain Orrin Hale").save()
    run()
    Sheet().set(0, speaker="Captain Hale").save()
    edited("Mr. Finch", aliases="Captain Hale").save()
    for _ in range(2):
        run()
        assert cast()["Mr. Finch"] == "Captain Hale; Captain Orrin Hale" and len(cast()) == 3
        assert Sheet()["speaker"][:2] == ["Mr. Finch"] * 2


def test_splitting_renaming_removing_and_a_column_of_ones_own(run):
    run()
    untouched = Sheet(CAST)
    Sheet().set(0, speaker="Tansy").save()
    sheet = edited("Tansy", name="Miss T")
    sheet.header.append("Age")
    sheet.rows = [[*row, "9" * (row[0] == "Miss T")] for row in sheet.rows if row[0] != "Mr. Finch"]
    sheet.rows.append(["Captain Orrin Hale", "", "", "", ""])
    sheet.save()
    for _ in range(2):
        run()
        assert cast() == dict.fromkeys(
            ["Miss T", "Mrs. Pell", "Captain Hale", "Captain Orrin Hale"], ""
        )
        assert Sheet().fixed == {0: "Miss T"} and "9" in Sheet(CAST)["Age"]
        untouched.save()


def test_a_given_cast_is_whole_and_never_replaces_an_edited_one(run):
    Path("cast.csv").write_text("name,aliases\nSkipper,Captain Hale\nAunt,Mrs. Pell\nTansy,")
    run("--cast", "cast.csv")
    assert Sheet()["speaker"][1] == "Skipper"
    edited("Skipper", name="Orrin").save()
    assert "has your edits" in run("--cast", "cast.csv", code=2)
    run()
    assert Sheet()["speaker"][1] == "Orrin" and set(cast()) == {"Orrin", "Aunt", "Tansy"}
    Path(CAST).unlink()
    run("--cast", "cast.csv")
    assert Sheet()["speaker"][1] == "Skipper"


def test_a_rename_reaches_lines_that_are_confirmed_under_the_old_name(run):
    run()
    edited("Tansy", name="Poppy").save()
    assert "taken as new" not in run("--confirm", "all")
    assert "Poppy" in Sheet().fixed.values() and "Tansy" not in Sheet()["speaker"]


def test_a_removal_is_told_a_filter_is_none_and_a_merge_can_be_taken_back(run):
    run()
    whole = cast()
    Sheet(CAST).save(rows=[0])
    assert "put back" in run() and cast() == whole
    for aliases in ("Tansy", ""):
        edited("Mr. Finch", aliases=aliases).save()
        run()
    assert cast() == whole
    Sheet(CAST).save(rows=[1, 2, 3])
    assert f"Removed from the cast: {next(iter(whole))}." in run()
