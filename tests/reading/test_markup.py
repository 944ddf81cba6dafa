"""EPUB, HTML, Markdown and Word: which text is the book's, and which headings are chapters."""

import zipfile

import pytest

from fictional_voices import VoicesError
from fictional_voices.reading.columns import Columns
from fictional_voices.reading.registry import read_source
from tests.books import write_epub

TEXT = "<p>“The boat is late,” said Zoë.</p>"


def read(path):
    return read_source(path, Columns())


def headings(path):
    return [chapter.heading for chapter in read(path).chapters]


@pytest.mark.parametrize(
    "body",
    [
        "<p><q>The boat is late,</q> said Zoë.</p>",
        f'<div class="chapter pagebreak toc footnote">{TEXT}</div>',
        TEXT.replace("is ", 'is <span role="doc-pagebreak">3</span>'),
        TEXT.replace("is ", 'is <span class="pagenum">[Pg 12]</span>'),
        TEXT.replace("is ", 'is <span epub:type="pagebreak" title="3"/>'),
        TEXT.replace("late", '<span epub:type="pagebreak">late</span>'),
        TEXT.replace("late", 'late<a epub:type="noteref" href="#n">1</a>')
        + '<aside role="doc-footnote">No.</aside>',
        '<script src="x"/><section epub:type="frontmatter">'
        f'<div epub:type="prologue">{TEXT}</div></section>',
    ],
)
def test_all_of_the_text_and_nothing_else(tmp_path, body):
    book = read(write_epub(tmp_path / "a.epub", [f"<body>{body}</body>"]))
    assert book.text.strip() == "“The boat is late,” said Zoë."


@pytest.mark.parametrize(
    ("encoding", "name"), [("windows-1252", "Zoë"), ("utf-16", "黛玉"), ("iso-8859-2", "Łucja")]
)
def test_a_declared_encoding(tmp_path, encoding, name):
    path = write_epub(tmp_path / "a.epub", [f"<p>It was {name}.</p>"], encoding=encoding)
    assert read(path).text.strip() == f"It was {name}."


def test_a_missing_cover_and_a_locked_font_are_no_error_but_missing_or_locked_text_is(tmp_path):
    def locked(name):
        return {"META-INF/encryption.xml": f'<e><CipherReference URI="{name}"/></e>'}

    path = write_epub(
        tmp_path / "a.epub", [TEXT], extra=locked("b/f.otf"), spine='<itemref idref="c"/>'
    )
    assert "boat" in read(path).text
    with pytest.raises(VoicesError, match="locked by DRM"):
        read(write_epub(path, [TEXT], extra=locked("b/text/a%200.html")))
    with pytest.raises(VoicesError, match=r"toc\.ncx but does not hold it"):
        read(write_epub(path, [TEXT], spine='<itemref idref="ncx"/>'))


@pytest.mark.parametrize("nav", [False, True])
def test_the_contents_list_gives_the_chapters_less_parts_and_front_matter(tmp_path, nav):
    def section(name):
        return f'<p id="{name}">{name.lower()},</p>{TEXT}'

    def entry(name, file, *inside):
        return name, f"{file}.html#{name}", inside

    documents = [section("Preface"), '<p id="Ebb">Ebb</p>' + section("Fog") + section("Gull")]
    documents += ['<p id="Flood">Flood</p>' + section("Home")]
    contents = [entry("Preface", 0), entry("Ebb", 1, entry("Fog", 1), entry("Gull", 1))]
    contents += [entry("Flood", 2, entry("Home", 2))]
    assert headings(write_epub(tmp_path / "a.epub", documents, contents, nav)) == [
        "fog,",
        "gull,",
        "home,",
    ]


@pytest.mark.parametrize(
    ("outline", "chapters"),
    [
        ("# Title|## Fog.|## Gull.|### I.|### II.|## Home.", "Fog Gull Home"),
        (
            "# Fog|## Dawn.|## Dusk.|# Gull|## Dawn.|## Dusk.|# Notes.|# Home|## Dawn.",
            "Fog Gull Notes Home",
        ),
        ("# Chapter 1.|**Chapter 2**.|# Chapter 3.", "Chapter Chapter Chapter"),
        ("# Part One|## Fog.|## Gull.|# Part Two|## Home.|# Acknowledgements.", "Fog Gull Home"),
        (
            "# Prologue.|# Chapter 1.|## Dawn.|# Chapter 2.|# About the author.",
            "Prologue Chapter Chapter",
        ),
    ],
)
def test_markdowns_headings(tmp_path, outline, chapters):
    """A heading that ends in a stop has text under it."""
    parts = (part.replace(".", "\n\nIt rained all day.") for part in outline.split("|"))
    (tmp_path / "a.md").write_text("\n\n".join(parts))
    assert [heading.split()[0] for heading in headings(tmp_path / "a.md")] == chapters.split()


def test_markdown_is_read_as_it_is_shown(tmp_path):
    (tmp_path / "a.md").write_text(
        '"It is *so* [late](x)," <!-- cut? -->she said\\*. <title TK>\n\n    "Is it?"'
    )
    assert read(tmp_path / "a.md").text.split("\n\n") == [
        '"It is so late," she said*. <title TK>',
        '"Is it?"\n',
    ]


@pytest.mark.parametrize("suffix", ["md", "html", "fountain", "xml"])
def test_a_file_past_the_limit_is_refused(tmp_path, suffix):
    paragraphs = f"<p>{'a' * 1_000_000}</p>" * 21
    (path := tmp_path / f"a.{suffix}").write_text(f"<TEI><body>{paragraphs}</body></TEI>")
    with pytest.raises(VoicesError, match="over the limit of 20 MB"):
        read(path)


def test_a_word_file_that_unpacks_past_the_limit_or_is_some_other_zip(tmp_path):
    for size, message in ((100_000_001, "over the limit of 100 MB"), (9, "not a readable Word")):
        with zipfile.ZipFile(
            tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1
        ) as archive:
            archive.writestr("word/document.xml", b" " * size)
        with pytest.raises(VoicesError, match=message):
            read(tmp_path / "a.docx")
