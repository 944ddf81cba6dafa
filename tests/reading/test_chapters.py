import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fictional_voices.reading.text.headings import chapter_starts

ROMAN = "I II III IV V VI VII VIII IX X XI XII".split()
WORDS = "One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve".split()
STYLES = [
    lambda n: f"CHAPTER {ROMAN[n]}.",
    lambda n: f"Chapter {n + 1}: The Title",
    lambda n: f"Chapter {WORDS[n]}",
    lambda n: f"CHAPTER\n   {n + 1}",
    lambda n: f"{ROMAN[n]}.\n\nTHE TITLE",
    lambda n: f"{n + 1}",
    lambda n: f"STAVE {WORDS[n].upper()}",
]
PROSE = [
    "I went down to the ferry and waited.",
    "Chapter two was found, and she read it aloud.",
    "[II]\n\nThe tide had turned.",
    '"Part of me," he said, "agrees."',
    "1887.\n\nIt rained all year.",
]


@given(
    st.sampled_from(STYLES),
    st.lists(st.integers(2, 12), min_size=1, max_size=3),
    st.booleans(),
    st.lists(st.sampled_from(PROSE), min_size=1, max_size=4),
)
def test_a_books_own_chapters_are_found(style, volumes, contents, prose):
    text, starts = "A TITLE\n\n", []
    if contents:
        text += "CONTENTS\n\n" + "\n\n".join(map(style, range(volumes[0])))
        text += "\n\nPREFACE\n\nThis book was written at sea.\n\n"
    for volume, chapters in enumerate(volumes):
        text += f"VOLUME {ROMAN[volume]}\n\n"
        for n in range(chapters):
            starts.append(len(text))
            text += style(n) + "\n\n" + "\n\n".join(["The fog came in.", *prose]) + "\n\n\n"
    assert chapter_starts(text) == starts


@given(st.text("IVX12. \nChapter", max_size=80))
def test_any_text_gives_ordered_offsets(text):
    starts = chapter_starts(text)
    assert starts == sorted(set(starts))
    assert all(not text[start].isspace() for start in starts)


@pytest.mark.parametrize("listed", ["", "PROLOGUE\n\nCHAPTER I\n\nCHAPTER II\n\nEPILOGUE\n\n"])
def test_a_prologue_and_an_epilogue_count(listed):
    parts = ["PROLOGUE", "CHAPTER I", "CHAPTER II", "THE EPILOGUE"]
    text = listed + "".join(f"{part}\n\nIt rained.\n\n" for part in parts)
    assert [text[start:].split("\n")[0] for start in chapter_starts(text)] == parts


@pytest.mark.parametrize(("last", "count"), [("It rained.\n\nCONCLUSION", 3), ("CONCLUSION", 2)])
def test_a_conclusion_counts_unless_it_is_the_last_chapters_title(last, count):
    text = f"CHAPTER I\n\nIt rained.\n\nCHAPTER II\n\n{last}\n\nIt stopped."
    assert len(chapter_starts(text)) == count


def test_a_poems_stanzas_and_a_letters_signature_are_no_chapters():
    story = "It rained all that day, and the boat did not come. " * 200
    verse = "".join(f"{n}.\n\n{'The tide is out, the tide is in. ' * 12}\n\n" for n in ROMAN[:4])
    letter = f"Yours truly,\n\nORRIN HALE\n\n{story}\n\n"
    assert chapter_starts(f"{story}\n\n{letter * 3}{verse}{story}") == []


def test_every_pdnc_heading(shared):
    expected = json.loads((shared / "reference/chapter_starts.json").read_text())
    texts = {
        work: (shared / "pdnc/data" / work / "novel_text.txt").read_text() for work in expected
    }
    assert {work: chapter_starts(text) for work, text in texts.items()} == expected
    assert sum(map(len, expected.values())) == 789


@pytest.mark.parametrize("form", ["— {} —", "[{}]"])
def test_framed_numbers(form):
    assert (
        len(chapter_starts("".join(f"{form.format(n)}\n\nIt rained.\n\n" for n in (1, 2, 3)))) == 3
    )
