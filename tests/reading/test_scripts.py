"""Plays, screenplays and transcripts."""

import textwrap

import pytest

from fictional_voices import read_corpus
from fictional_voices.fiction.book import Book
from fictional_voices.pipeline.defaults import DEMO_STORY
from fictional_voices.reading.text.script import read_script
from tests.books import write_epub

SPEECHES = [
    (
        "Mrs. Pell",
        "When does the boat go? I was told that it would go at noon, and it is now past two.",
    ),
    ("Hale", "No. Not in this fog."),
    ("Tansy", "He said “noon,” Aunt. He did."),
    ("Mrs. Pell", "Mr. Finch. That is who told me."),
    ("Hale", "Well: he was wrong."),
    ("Tansy", "Oh!"),
]
EXPECTED = [(act, who, said) for act in (1, 2) for who, said in SPEECHES]


def seen(path):
    return read_corpus(path)["chapter", "speaker", "text"].rows()


def play(form, between="\n\n", heading="ACT {}", direction="[The landing. Enter Hale.]"):
    lines = [form.format(name=who, NAME=who.upper(), said=said) for who, said in SPEECHES]
    acts = (between.join([heading.format(n), direction, *lines]) for n in ("I", "II"))
    return "THE FERRY\n\nA Comedy\n\n" + between.join(acts)


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize("width", [40, 200])
@pytest.mark.parametrize(
    "form",
    [
        "{NAME}: {said}",
        "{name}: {said}",
        "[00:12] {name}: {said}",
        "{NAME}. {said}",
        "{NAME}.\u00a0{said} [Exit.",
        "{name}.  [Rising.]  {said}",
        "_{name}._ {said}",
        "{NAME} (crossly). {said}",
        "{NAME} [who has come down the hill with all of the luggage] {said}",
        "{NAME}. {said}  Exit.",
        "{NAME}\n{said}",
        "{NAME}.\n{said} [_Sits._]",
        "{name}:\n{said}",
    ],
)
def test_however_its_names_are_set(tmp_path, form, width, between):
    lines = (textwrap.fill(line, width) for line in play(form, between).split("\n"))
    (tmp_path / "play.txt").write_text("\n".join(lines))
    assert seen(tmp_path / "play.txt") == EXPECTED


@pytest.mark.parametrize("suffix", ["txt", "fountain"])
def test_a_screenplay(tmp_path, suffix):
    form = "Gulls wheel overhead.\n\n{NAME} (V.O.)\n(softly)\n{said}"
    (tmp_path / f"a.{suffix}").write_text(
        play(form, heading="EXT. LANDING {} - DAY", direction="Fog.")
    )
    assert seen(tmp_path / f"a.{suffix}") == EXPECTED


@pytest.mark.parametrize(
    "form",
    [
        "<table><tr><td>{name}</td><td><p>{said}</p></td></tr></table>",
        "<p><b>{NAME}.</b> {said}</p>",
    ],
)
def test_a_play_in_an_epub_is_never_attributed(tmp_path, form, voices):
    path = write_epub(tmp_path / "a.epub", [play(form, heading="<h2>Act {}</h2>")])
    assert seen(path) == EXPECTED
    code, output = voices("attribute", path, "--out", tmp_path / "o")
    assert code == 2 and "is a play" in output


def test_a_novel_with_a_scene_set_as_a_play_is_a_novel():
    text = DEMO_STORY.with_suffix(".txt").read_text() + "\n\n" + play("{NAME}: {said}")
    assert read_script("a", Book("A", text, [])) is None


def test_abbreviations_are_merged_only_where_nothing_says_otherwise(tmp_path):
    labels = "Romeo Paul Ro Pauline Rom Ann Anna Ann Mar Paul Maria "
    labels += "Romeo Marcus Paul Pauline Anna Maria Marcus"
    lines = [f"{label}. It is for Paul to say." for label in labels.split()]
    (tmp_path / "a.txt").write_text("\n\n".join(lines))
    quotes = read_corpus(tmp_path / "a.txt")
    assert quotes["speaker"].to_list() == ["Romeo" if n[:2] == "Ro" else n for n in labels.split()]
    assert "Ro as Romeo; Rom as Romeo" in quotes["notes"][0]


@pytest.mark.parametrize(
    ("names", "gap"),
    [
        (["Q", "A"], ": "),
        (["Q", "A"], ". "),
        (["Capt. Hale", "Rev. Mr. Finch"], ". "),
        (["Cop #2", "Dr. van der Berg"], "\t"),
        (["1. Watch", "2. Watch"], ". "),
    ],
)
def test_other_names(tmp_path, names, gap):
    (tmp_path / "a.txt").write_text(
        "\n".join(f"{name}{gap}In Leeds. It is so." for name in names * 4)
    )
    assert read_corpus(tmp_path / "a.txt")["speaker"].to_list() == names * 4


def test_a_diary_is_a_novel():
    days = (f'{day}. "It is late," said Tom.' for day in ["Monday", "Friday"] * 5)
    assert read_script("a", Book("A", "\n\n".join(days), [])) is None


def test_a_direction_that_only_its_markup_shows(tmp_path):
    form = '<p>{NAME}: <i epub:type="z3998:stage-direction">Rising.</i> {said}</p>'
    assert (
        seen(write_epub(tmp_path / "a.epub", [play(form, heading="<h2>Act {}</h2>")])) == EXPECTED
    )


def test_the_place_of_a_scene_is_nobody(tmp_path):
    (tmp_path / "a.txt").write_text(
        play("{name}. {said}", heading="Scene {}.", direction="Saltmarsh. A jetty.")
    )
    assert seen(tmp_path / "a.txt") == EXPECTED
