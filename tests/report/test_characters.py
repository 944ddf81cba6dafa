import csv
import re
import shutil

import polars as pl
import pytest
from lxml import etree

from fictional_voices import read_corpus
from fictional_voices.pipeline.defaults import DEMO_STORY
from fictional_voices.report.characters.findings import of_work, ranked
from tests.characters.conftest import profile
from tests.corrections.conftest import Sheet

CLIPPED = """[...document.querySelectorAll("svg text")].filter((text) => {
  const [own, frame] = [text, text.closest("svg")].map((e) => e.getBoundingClientRect());
  return own.left < frame.left - 1 || own.right > Math.min(frame.right, innerWidth) + 1;
}).map((text) => text.textContent)"""


@pytest.fixture
def analyse(tmp_path, voices):
    def analyse(*arguments):
        code, told = voices("analyse", *arguments, "--encoder", "ngram", "--out", tmp_path / "o")
        assert code == 0, told
        return (tmp_path / "o/report.html").read_text("utf-8")

    analyse.table = lambda name: pl.read_csv(tmp_path / f"o/tables/{name}.csv")
    return analyse


def test_users_text_stays_text(tmp_path, analyse, on_a_phone):
    names = {
        "Tansy": "=SUM(A1)",
        "Mrs. Pell": "<script>alert(1)</script>",
        "Captain Hale": "W" * 60,
    }
    quotes = pl.read_csv(DEMO_STORY).with_columns(
        pl.col("speaker").replace(names), text="-" + pl.col("text") + " <img src=x>"
    )
    quotes.write_csv(tmp_path / "odd.csv")
    analyse(tmp_path / "odd.csv")
    page = on_a_phone(tmp_path / "o/report.html")
    assert page.locator("script, img").count() == 0
    assert "<script>alert(1)</script>" in page.text_content(".ranking")
    assert "Too little speech to judge" in page.inner_text("main")
    assert "<img src=x>" in page.locator("blockquote").first.inner_text()
    assert page.evaluate(CLIPPED) == []
    figures = [etree.parse(file) for file in (tmp_path / "o/figures").iterdir()]
    assert len(figures) == page.locator("svg").count() == 4
    cells = [
        row[key]
        for table in (tmp_path / "o/tables").iterdir()
        for row in csv.DictReader(table.read_text("utf-8-sig").splitlines(True))
        for key in row.keys() & {"character", "text", "example", "context"}
    ]
    assert "'=SUM(A1)" in cells
    assert not any(cell.startswith(("=", "-")) for cell in cells)


def test_the_opening_sentence_names_whoever_tops_the_figure():
    for seed in range(6):
        found = profile([300, 200, 14, 14, 14], 1.2, seed)
        assert f"is {ranked(found)[0]['character']}," in next(of_work(found))


def test_lines_are_verbatim_and_the_box_goes_when_all_are_confirmed(tmp_path, analyse, voices):
    shutil.copy(DEMO_STORY.with_suffix(".txt"), book := tmp_path / "the_ferry.txt")
    assert re.search(r'class="warning">[^<]* 0 of \d+ lines', analyse(book).replace("\n", " "))
    assert voices("attribute", book, "--out", tmp_path / "o", "--confirm", "all")[0] == 0
    cast = Sheet(tmp_path / "o/cast.csv").set(0, gender="female")
    cast.header.append("Class")
    cast.rows[0].append("gentry")
    cast.save()
    page = analyse(book)
    assert 'class="warning"' not in page and "The voices of The Ferry" in page
    assert analyse.table("characters").filter(Class="gentry")["gender"].to_list() == ["F"]
    text, lines = " ".join(book.read_text("utf-8").split()), analyse.table("lines")
    assert lines["text"].str.contains(" […] ", literal=True).any()
    for quoted, context, start in lines["text", "context", "start"].rows():
        assert all(piece in context and piece in text for piece in quoted.split(" […] "))
        assert f'id="at{start}"' in (tmp_path / "o/book.html").read_text("utf-8")
        assert f'href="book.html#at{start}"' in page
    assert not analyse.table("words")["phrase"].str.contains("tansy|pell|hale").any()
    assert "Mr. Finch" in analyse.table("addresses")["addressee"]


def test_several_works_open_with_findings_and_groups(tmp_path, analyse, shelf):
    shelf["work", "chapter", "speaker", "text"].write_csv(tmp_path / "all.csv")
    rows = ["name,Sex,Side", "tansy,woman,Shore", "Mrs. Pell,F,shore", "Captain Hale,m,Boat"]
    (tmp_path / "cast.csv").write_text("\n".join(rows))
    page = analyse(tmp_path / "all.csv", "--aliases", tmp_path / "cast.csv")
    opening = page[page.index("<h1>") : page.index("</ul>")]
    assert all(w in opening for w in ("most distinct voices", "furthest apart", "Across the works"))
    nearest = analyse.table("across").filter("nearest")
    assert len(nearest) > 20 and nearest["character"].equals(nearest["other"])
    assert set(analyse.table("groups")["column"]) == {"gender", "Side"}
    assert set(analyse.table("characters")["gender"]) == {"F", "M", None}


def test_only_its_own_figures_are_replaced(tmp_path, analyse, voices, story):
    analyse(DEMO_STORY)
    (mine := tmp_path / "o/figures/mine.svg").write_text("<svg/>")
    story.with_columns(work=pl.lit("other")).write_parquet(tmp_path / "other.parquet")
    analyse(tmp_path / "other.parquet")
    assert {file.name.partition("-")[0] for file in mine.parent.iterdir()} == {"mine.svg", "other"}
    mine.rename(mine.with_name("the-ferry-map.svg"))
    code, told = voices("analyse", DEMO_STORY, "--encoder", "ngram", "--out", tmp_path / "o")
    assert code == 2 and "the-ferry-map.svg would be written over" in told


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "speaker,text\nAnn,Go [she points] now.\n"),
        ("a.xml", "<TEI><sp who='#ann'><p>Go <stage>she points</stage> now.</p></sp></TEI>"),
        (
            "a.xml",
            "<TEI><p><said who='#ann'>Go</said> said she <said who='#ann'>now.</said></p></TEI>",
        ),
    ],
)
def test_what_is_left_out_of_a_line_is_marked(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    assert read_corpus(tmp_path / name)["text", "verbatim"].rows() == [("Go now.", "Go […] now.")]


@pytest.mark.parametrize(
    ("name", "top", "title"),
    [
        ("1400_the_old_mill.txt", "", "The Old Mill"),
        ("ARoomOfMyOwn.txt", "Chapter 1\n\n", "A Room of My Own"),
        ("draft7.txt", "THE SALT ROAD\n\n", "The Salt Road"),
    ],
)
def test_a_title_is_not_a_file_name(tmp_path, name, top, title):
    (tmp_path / name).write_text(f'{top}"Have you the key?" said Ann.\n\n"I have not," said Bob.\n')
    assert read_corpus(tmp_path / name)["title"][0] == title
