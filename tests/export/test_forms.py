import json
from itertools import pairwise

import polars as pl
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from fictional_voices import read_corpus
from fictional_voices.export.forms import write_form
from fictional_voices.export.spoken_book import Line, SpokenBook
from fictional_voices.fiction.book import Book
from fictional_voices.fiction.character import Character

CAST = [Character("Ann", ("Miss Oke",), "F"), Character("=Bo <b>"), Character("../ann")]
SPEAKERS = [*(person.name for person in CAST), "Unknown", "Ann and Bo"]
GAPS = st.sampled_from(["", " ", "\n\n", " said <she> & left. ", "—\x0c", "\n\nIt rained.\n\n"])
WORDS = st.sampled_from(["Aye", "No, ma'am", "Well\n\nwell", "é\u2028😀 x"])


@st.composite
def books(draw):
    text, lines = draw(GAPS), []
    for speaker in draw(st.lists(st.sampled_from(SPEAKERS), min_size=1, max_size=8)):
        parts = []
        for words in draw(st.lists(WORDS, min_size=1, max_size=3)):
            opening, closing = draw(st.sampled_from([("“", "”"), ('"', '"'), ("", "")]))
            text += opening
            parts.append((len(text), len(text) + len(words)))
            text += words + closing + draw(GAPS)
        lines.append(Line(parts, speaker, draw(st.sampled_from([0.5, 1.0])), f"line {len(lines)}"))
    starts = sorted(draw(st.sets(st.integers(0, len(text) - 1), max_size=3)))
    return SpokenBook("a_book.txt", Book("A <Book>", text, starts), lines, CAST)


@given(books())
def test_the_script_joins_up_to_the_book_with_each_letter_in_its_voice(tmp_path_factory, spoken):
    file = write_form("script", spoken, tmp_path_factory.mktemp("script"))
    rows, text = list(map(json.loads, file.read_bytes().splitlines())), spoken.book.text
    assert "".join(row["text"] for row in rows) == text
    voice = {i: line for line in spoken.lines for part in line.parts for i in range(*part)}
    for row in rows:
        assert row["text"] == text[row["start"] : row["end"]] != ""
        for i in range(row["start"], row["end"]):
            assert row["chapter"] == sum(start <= i for start in spoken.book.chapter_starts)
            if text[i].isalnum():
                line = voice.get(i)
                expected = (line.speaker, line.confidence) if line else (None, None)
                assert (row["speaker"], row["confidence"]) == expected
    for before, row in pairwise(rows):
        is_read_out = row["speaker"] or any(map(str.isalnum, row["text"]))
        assert is_read_out or before["chapter"] != row["chapter"]


@given(books())
def test_tei_has_all_the_text_and_reads_back_to_the_same_speakers(tmp_path_factory, spoken):
    file = write_form("tei", spoken, tmp_path_factory.mktemp("tei"))
    document = etree.parse(file)
    written = "".join(document.find(".//{*}body").itertext())
    assert "".join(written.split()) == "".join(spoken.book.text.split())
    pointers = document.xpath("//@who | //@prev | //@next")
    assert {pointer[1:] for pointer in pointers} <= set(document.xpath("//@xml:id"))
    back = read_corpus(file)
    assert back["speaker"].to_list() == [line.speaker for line in spoken.lines]
    assert set(back.filter("character")["speaker"]) == set(spoken.people)


@given(books())
def test_each_character_has_a_file_of_their_own_lines(tmp_path_factory, spoken):
    write_form("speakers", spoken, folder := tmp_path_factory.mktemp("speakers"))
    files = list(folder.glob("speakers/*_a-book.txt"))
    said = ([n.text for n in spoken.lines if n.speaker == person.name] for person in CAST)
    assert sorted(file.read_text().splitlines() for file in files) == sorted(filter(None, said))
    assert len({file.name.casefold() for file in files}) == len(files)


def test_an_answer_follows_soon_in_one_chapter_and_is_by_another_character(tmp_path):
    turns = ["Ann", "=Bo <b>", "Ann", "=Bo <b>", "=Bo <b>", "Unknown", "Ann", "=Bo <b>", "Ann"]
    starts = [0, 10, 20, 30, 40, 50, 60, 1000, 1010]
    lines = [Line([(at, at + 5)], who, 1, "") for at, who in zip(starts, turns, strict=True)]
    file = write_form("network", SpokenBook("b", Book("", "", [0, 1008]), lines, CAST), tmp_path)
    assert pl.read_csv(file).rows() == [
        ("'=Bo <b>", "Ann", 2, "Directed"),
        ("Ann", "'=Bo <b>", 1, "Directed"),
    ]
