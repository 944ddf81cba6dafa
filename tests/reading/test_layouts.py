"""One book, however it is laid out or saved, has the same quotes in the same chapters."""

import random
import textwrap
from bisect import bisect_right

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fictional_voices.attribution.readable import read_book
from fictional_voices.fiction.book import quote_text
from tests.books import write_epub, write_word
from tests.stand_in import StandIn

WORDS = "the boat was not there and you know that it will have gone with the tide by now".split()
TITLES = ["The Landing", "A Light on the Water", "Low Tide", "What the Gull Knew", "Home"]
HEADINGS = [
    lambda n: f"Chapter {n + 1}",
    lambda n: f"{n + 1:02} {TITLES[n]}",
    lambda n: f"{'I II III IV V'.split()[n]} {TITLES[n]}",
    lambda n: f"CROSSING {'I II III IV V'.split()[n]}. {TITLES[n].upper()}",
    lambda n: TITLES[n].upper(),
]


def invent(seed, heading):
    """Its chapters, with < and > for quotation marks; and the chapter and words of each quote."""
    rng, chapters, quotes = random.Random(seed), [], []

    def words(most):
        return " ".join(rng.choices(WORDS, k=rng.randint(2, most))).capitalize()

    for n in range(rng.randint(3, 5)):
        paragraphs = [f"{words(40)} and then {words(40).lower()}."]
        for _ in range(rng.randint(10, 14)):
            a, b = words(25), words(25).lower()
            paragraph, said = rng.choice(
                [
                    (f"<{a}?>", f"{a}?"),
                    (f"<{a},> said Hale.", f"{a},"),
                    (f"<{a},> said Mrs. Pell, <{b}.>", f"{a}, {b}."),
                    (f"<Tis {b},> said Finch.", f"Tis {b},"),
                    (f"{a}, and Tansy's hat blew away.", None),
                ]
            )
            paragraphs.append(paragraph)
            quotes += [(n + 1, said)] if said else []
        chapters.append((heading(n), paragraphs))
    return chapters, quotes


def plain(width=None, between="\n\n", lines="\n", around="\n\n", **indents):
    def write(chapters, folder):
        def wrap(text):
            return lines.join(textwrap.wrap(text, width, **indents)) if width else text

        parts = (f"{title}{around}{between.join(map(wrap, body))}" for title, body in chapters)
        (folder / "book.txt").write_text(around.join(parts))
        return folder / "book.txt"

    return write


def markup(suffix, heading, paragraph, whole="{}"):
    def write(chapters, folder):
        parts = [heading.format(t) + "".join(map(paragraph.format, body)) for t, body in chapters]
        if suffix == "epub":
            return write_epub(folder / "book.epub", [whole.format(part) for part in parts])
        (folder / f"book.{suffix}").write_text(whole.format("".join(parts)))
        return folder / f"book.{suffix}"

    return write


def tei(chapters, folder):
    division = '<div type="chapter"><head>{}</head><p>{}</p></div>'
    body = "".join(division.format(title, "</p>\n<p>".join(text)) for title, text in chapters)
    (folder / "book.xml").write_text(f"<TEI><text><body>{body}</body></text></TEI>")
    return folder / "book.xml"


LAYOUTS = {
    "wrapped": plain(70),
    "unwrapped": plain(),
    "a paragraph a line": plain(between="\n", around="\n"),
    "with gaps only at headings": plain(between="\n"),
    "wrapped with no gap": plain(60, between="\n"),
    "indented": plain(66, between="\n", initial_indent="     "),
    "hanging": plain(66, between="\n", initial_indent=" ", subsequent_indent="\t"),
    "double spaced": plain(60, lines="\n\n", between="\n\n\n\n", around="\n\n\n\n"),
    "double spaced and indented": plain(60, lines="\n\n", initial_indent="   "),
    "Markdown": markup("md", "## {}\n\n", "{}\n\n", "---\ntitle: Ferry\n---\n# The Ferry\n\n{}"),
    "Markdown with no gaps": markup("md", "# {}\n", "{}\n"),
    "HTML": markup("html", "<h2>{}</h2>", "<p>\n{}</p>\n", "<body><h1>The Ferry</h1>{}</body>"),
    "EPUB": markup("epub", "<h2>{}</h2>", "<p>{}</p>", "<body>{}</body>"),
    "EPUB with line breaks": markup("epub", "<h2>{}</h2>", "{}<br/>", "<body>{}</body>"),
    "EPUB, preformatted": markup("epub", "{}\n\n", "{}\n\n", "<body><pre>{}</pre></body>"),
    "Word": lambda chapters, folder: write_word(folder / "book.docx", chapters),
    "Word with no styles": lambda chapters, folder: write_word(
        folder / "book.docx", chapters, False
    ),
    "TEI": tei,
}
MARKS = st.sampled_from(['""', "“”", "''", "‘’"])


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@settings(max_examples=25)
@given(st.integers(0, 10**6), st.sampled_from(HEADINGS), MARKS, MARKS)
def test_the_same_quotes_and_chapters(tmp_path_factory, layout, seed, heading, first, later):
    chapters, expected = invent(seed, heading)
    marked = [
        (title, [text.translate(str.maketrans("<>", later if n > 1 else first)) for text in body])
        for n, (title, body) in enumerate(chapters)
    ]
    book = read_book(layout(marked, tmp_path_factory.mktemp("book")))
    quotes = StandIn().propose(book).quotes
    found = [(bisect_right(book.chapter_starts, q[0][0]), quote_text(book.text, q)) for q in quotes]
    assert found == expected
    assert [chapter.heading.strip() for chapter in book.chapters] == [t for t, _ in chapters]
