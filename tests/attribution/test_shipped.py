"""The weights that users get, on texts that they were not trained on."""

import json
import re
from pathlib import Path

import polars as pl
import pytest

from fictional_voices import attribute
from fictional_voices.attribution.readable import read_book
from fictional_voices.attribution.shipped import surveying
from fictional_voices.attribution.shipped.attributor import SHIPPED
from fictional_voices.attribution.text.states import Whitening
from fictional_voices.pipeline.defaults import DEMO_STORY

pytestmark = pytest.mark.hub
STORIES = Path(__file__).with_name("stories")  # model-written and model-labelled


def test_present_day_stories_from_the_bare_file(voices):
    books = [*sorted(STORIES.glob("*.txt")), DEMO_STORY.with_suffix(".txt")]
    rows = [json.loads(voices("score", b, b.with_suffix(".csv"), "--json")[1])[0] for b in books]
    assert len(rows) == 4
    assert min(row["accuracy"] for row in rows) >= 0.85


def speakers(tmp_path, text):
    (tmp_path / "book.txt").write_text(text, "utf-8")
    return attribute(tmp_path / "book.txt")


def test_a_wife_is_kept_apart_and_the_narrator_is_named(tmp_path):
    text = """We found Mr. Silas Thorne and Mrs. Thorne in Mill Street, with Miss Ada Lowe.

"Come in, Barlow," said Thorne.

"Thank you," said I.

"You are late, Barlow," said Mrs. Thorne.

"The fog," I answered.

"Sit by me, Barlow," said Ada.

"Gladly," I said.

"Tea?" said Miss Lowe. "Yes," said Mr. Thorne.
"""
    said = speakers(tmp_path, text)["speaker"].to_list()
    assert [said.index(name) for name in said] == [0, 1, 2, 1, 4, 1, 4, 0]
    assert said[1] == "Barlow"


def test_parts_leave_out_the_narration_in_python_and_in_the_folder(voices, tmp_path):
    text = 'Ann looked at the map.\n\n"It is north," she said, "or nearly."\n\n"Good," said Bo.\n'
    table = speakers(tmp_path, text)
    assert voices("attribute", tmp_path / "book.txt", "--out", tmp_path / "o")[0] == 0
    for rows in (table, pl.read_ndjson(tmp_path / "o/quotes.jsonl")):
        parts = rows["parts"].to_list()
        assert [[p["text"] for p in q] for q in parts] == [
            ["It is north,", "or nearly."],
            ["Good,"],
        ]
        assert all(text[p["start"] : p["end"]] == p["text"] for quote in parts for p in quote)


def test_lines_that_nobody_is_named_for_are_doubtful(tmp_path):
    lines = ["Is it you?", "It is.", "Come in, then.", "I would rather not.", "As you like."]
    table = speakers(tmp_path, "It was dark.\n\n" + "\n\n".join(f'"{line}"' for line in lines))
    assert table["confidence"].max() < 0.6


def test_a_book_is_read_by_the_backbone_once(tmp_path, monkeypatch):
    first = attribute(DEMO_STORY.with_suffix(".txt"))
    surveying._survey.cache_clear()
    monkeypatch.delattr(Whitening, "states")
    assert attribute(DEMO_STORY.with_suffix(".txt")).equals(first)


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("action-beats", "Seun Narrator Seun Tadhg Seun Tadhg Amma Tadhg Amma Seun Narrator"),
        ("alternating-narrators", "(Theo Maya ){5}Theo Maya"),
        ("cast-misses-speakers", "Hetty Maud Lucy Agnes Hetty Maud Agnes Lucy Maud"),
        ("family-merged", "(Walter Sylvia Brandon ){3}Sylvia"),
        ("narrator-split", "(Dobson Barlow ){3}Tuck Barlow Dobson Barlow Tuck Barlow"),
        ("absent-speaker", "((Nora|Edwin) ){18}keeper pedlar keeper pedlar keeper pedlar"),
        ("quoted-non-speech", "((Nora|Edwin) ?){18}"),
        ("two-speakers-one-paragraph", "Nora Edwin Nora Edwin ((Nora|Edwin) ?){14}"),
        ("elision-opens-quote", "((Nora|Edwin) ?){18}"),
    ],
)
def test_the_shared_cases(shared, case, expected):
    names = attribute(next((shared / "inputs" / case).glob("*.txt")))["speaker"]
    assert re.fullmatch(expected, " ".join(name.split()[-1] for name in names))


def test_a_narrator_who_is_seldom_named(shared):
    cast = SHIPPED.propose(read_book(shared / "samples/books/a_study_in_scarlet_244-8.txt")).cast
    assert [p.name for p in cast if "I" in p.aliases] in (["Watson"], ["Dr. Watson"])


def test_a_second_narrator_for_one_chapter_in_the_middle(tmp_path):
    def chapter(number, teller, other):
        return (
            f"Chapter {number}\n\n{teller.upper()}\n\nI found {other} in the yard.\n\n"
            f'"You are late, {teller}," said {other}.\n\n"So are you," I said.\n\n'
        )

    text = (
        chapter(1, "Bridie", "Anton")
        + chapter(2, "Anton", "Bridie")
        + chapter(3, "Bridie", "Anton")
    )
    assert speakers(tmp_path, text)["speaker"].to_list()[1::2] == ["Bridie", "Anton", "Bridie"]
