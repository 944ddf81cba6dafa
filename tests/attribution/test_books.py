import pytest

from fictional_voices import VoicesError
from fictional_voices.attribution.cast.propose import propose_cast
from fictional_voices.attribution.dialogue import read_dialogue
from fictional_voices.attribution.quotes.speech import find_quotes
from fictional_voices.fiction.book import quote_text
from fictional_voices.pipeline.defaults import DEMO_STORY
from tests.books import write_epub

STORY = DEMO_STORY.with_suffix(".txt").read_text()
PARAGRAPHS = [" ".join(paragraph.split()) for paragraph in STORY.split("\n\n")]


def seen(path):
    book, quotes = read_dialogue(path)
    return len(book.chapter_starts), [quote_text(book.text, quote) for quote in quotes]


def test_however_the_book_is_saved(tmp_path):
    wrapped = (
        'Title: Ferry\n\n"Free," it says.\n*** START OF THE PROJECT GUTENBERG EBOOK FERRY ***\n'
        f'{STORY}\n*** END OF THE PROJECT GUTENBERG EBOOK FERRY ***\n\n"Terms," it says.'
    )
    files = {
        "gutenberg": wrapped.replace("\n", "\r\n").encode("utf-8-sig"),
        "lines": "\n".join(PARAGRAPHS).encode("utf-16"),
        "indented": STORY.replace("\n\n\n", "\n\n").replace("\n\n", "\n   ").encode(),
    }
    expected = seen(DEMO_STORY.with_suffix(".txt"))
    assert expected[0] == 4
    for name, data in files.items():
        (tmp_path / f"{name}.txt").write_bytes(data)
        assert seen(tmp_path / f"{name}.txt") == expected, name
    book, quotes = read_dialogue(tmp_path / "gutenberg.txt")
    assert (book.title, wrapped[slice(*quotes[0][0])][:8]) == ("Ferry", "I wonder")

    body = "".join(f"<p>{p}</p>" for p in PARAGRAPHS).replace("marrow", "mar<i>row</i>")
    notice = '<body epub:type="backmatter"><p>"Terms," it says.</p></body>'
    assert seen(write_epub(tmp_path / "b.epub", [f"<body>{body}</body>", notice])) == expected


def test_an_epub_that_unpacks_past_the_limit_is_refused(tmp_path):
    with pytest.raises(VoicesError, match=r"unpacked: 30 MB is over the limit"):
        read_dialogue(write_epub(tmp_path / "big.epub", ["a" * 10_000_000] * 3))


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", "It was the end.\n\n— What have you there?\n\n— Not the boat.", "dashes"),
        ("a.txt", "„Wann fährt die Fähre?“ fragte sie.\n\n„Morgen“, sagte er.", "English"),
        ("a.txt", "It was the end, and that was that.", "no dialogue"),
        ("a.epub", "not a zip", "not a readable EPUB"),
        ("a.pdf", "%PDF", "pdftotext"),
        ("a.docx", "not a zip", "not a readable Word"),
    ],
)
def test_a_book_that_cannot_be_read_gets_a_message(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(VoicesError, match=message):
        read_dialogue(tmp_path / name)


def test_a_cast_merges_names_keeps_a_wife_apart_and_finds_the_narrator():
    text = """We found Mr. Silas Thorne and Mrs. Thorne in Mill Street, with Miss Ada Lowe.

"Come in, Barlow," said Thorne.

"Thank you," said I.

"You are late, Barlow," said Mrs. Thorne.

"The fog," I answered.

"Sit by me, Barlow," said Ada.

"Gladly," I said.

"Tea?" said Miss Lowe. "Yes," said Mr. Thorne.
"""
    cast = propose_cast(text, find_quotes(text))
    assert {(frozenset([p.name, *p.aliases]), p.gender) for p in cast} == {
        (frozenset(["Barlow", "I"]), ""),
        (frozenset(["Thorne", "Mr. Thorne", "Mr. Silas Thorne"]), "M"),
        (frozenset(["Mrs. Thorne"]), "F"),
        (frozenset(["Ada", "Miss Lowe", "Miss Ada Lowe"]), "F"),
    }


@pytest.mark.parametrize(
    ("name", "chapters", "person"),
    [
        ("alice_11-0.txt", 12, {"Alice"}),
        ("howards_end_2946-0.txt", 44, {"Leonard", "Mr. Bast"}),
        ("pride_and_prejudice_1342-0.txt", 61, {"Elizabeth", "Lizzy"}),
        ("a_study_in_scarlet_244-8.txt", 14, {"Watson", "I"}),
        ("120_treasure_island.txt", 34, {"Jim", "Hawkins", "I"}),
        ("768_wuthering_heights.txt", 34, {"Nelly", "Ellen", "I"}),
        ("219_heart_of_darkness.txt", 3, {"Marlow"}),
        ("1155_the_secret_adversary.txt", 29, {"Tommy", "Mr. Beresford"}),
        ("holmes.epub", 12, {"Holmes", "Sherlock Holmes"}),
    ],
)
def test_the_sample_books(shared, name, chapters, person):
    book, quotes = read_dialogue(shared / "samples/books" / name)
    assert len(book.chapter_starts) == chapters
    assert any(person <= {p.name, *p.aliases} for p in propose_cast(book.text, quotes)[:8])
