import polars as pl

from fictional_voices.fiction.book import Book
from fictional_voices.report.book_page import write_book


def test_the_page_leads_through_the_doubtful_lines(tmp_path, on_a_phone):
    text = 'CHAPTER I\n\n"One," said <b>Ann</b>, "two."\n\n"<script>"\n\n"Four."'
    spans = [["One,", "two."], ["<script>"], ["Four."]]
    quotes = [[(text.index(s), text.index(s) + len(s)) for s in quote] for quote in spans]
    table = pl.DataFrame(
        {"speaker": ["Ann", "<i>", "Ann"], "confidence": [0.99, 0.4, 0.5], "text": "x"}
    ).with_columns(changed_from=pl.Series(["<u>", None, None]))
    write_book(Book("A title", text, [0]), quotes, table, tmp_path / "book.html")
    page = on_a_phone(tmp_path / "book.html")
    assert page.locator("article mark").all_inner_texts() == [f'"{s}"' for q in spans for s in q]
    assert page.inner_text("small.changed") == "was <u>"
    assert page.locator("article b, article i, script").count() == 0
    assert page.inner_text("#chapter1") == "CHAPTER I"
    page.click("text=Go to the first")
    assert page.inner_text(":target").startswith("<i>? 0.4, row 3")
    page.click(":target a")
    assert page.inner_text(":target") == "Ann? 0.5, row 4"
