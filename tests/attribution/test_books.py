import pytest

from fictional_voices import VoicesError
from fictional_voices.attribution.readable import read_book
from fictional_voices.attribution.text.marks import quoted_spans
from fictional_voices.fiction.book import quote_text
from fictional_voices.pipeline.defaults import DEMO_STORY
from tests.books import write_epub

STORY = DEMO_STORY.with_suffix(".txt").read_text()
PARAGRAPHS = [" ".join(paragraph.split()) for paragraph in STORY.split("\n\n")]


def seen(path):
    book = read_book(path)
    return len(book.chapter_starts), [quote_text(book.text, [s]) for s in quoted_spans(book.text)]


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
    book = read_book(tmp_path / "gutenberg.txt")
    assert (book.title, wrapped[slice(*quoted_spans(book.text)[0])][:8]) == ("Ferry", "I wonder")

    body = "".join(f"<p>{p}</p>" for p in PARAGRAPHS).replace("marrow", "mar<i>row</i>")
    notice = '<body epub:type="backmatter"><p>"Terms," it says.</p></body>'
    assert seen(write_epub(tmp_path / "b.epub", [f"<body>{body}</body>", notice])) == expected


def test_an_epub_that_unpacks_past_the_limit_is_refused(tmp_path):
    with pytest.raises(VoicesError, match=r"unpacked: 30 MB is over the limit"):
        read_book(write_epub(tmp_path / "big.epub", ["a" * 10_000_000] * 3))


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
@pytest.mark.parametrize("command", [["attribute"], ["review"], ["export", "--to", "tei"]])
def test_a_book_that_cannot_be_read_gets_a_message(tmp_path, voices, command, name, text, message):
    (tmp_path / name).write_text(text)
    code, told = voices(*command, tmp_path / name, "--out", tmp_path / "o")
    assert code == 2 and message in told and not (tmp_path / "o").exists()


@pytest.mark.parametrize(
    ("name", "chapters"),
    [
        ("alice_11-0.txt", 12),
        ("howards_end_2946-0.txt", 44),
        ("pride_and_prejudice_1342-0.txt", 61),
        ("a_study_in_scarlet_244-8.txt", 14),
        ("120_treasure_island.txt", 34),
        ("768_wuthering_heights.txt", 34),
        ("219_heart_of_darkness.txt", 3),
        ("1155_the_secret_adversary.txt", 29),
        ("holmes.epub", 12),
    ],
)
def test_the_sample_books(shared, name, chapters):
    assert len(read_book(shared / "samples/books" / name).chapter_starts) == chapters
