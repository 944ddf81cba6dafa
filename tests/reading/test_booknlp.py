from fictional_voices import read_corpus


def test_names_come_from_entities_and_text_from_the_book(tmp_path):
    (tmp_path / "b.quotes").write_text(
        'mention_phrase\tchar_id\tquote\nshe\t7\t" I do n\'t know . "\nhe\t9\t" Well - made ! "\n'
    )
    (tmp_path / "b.entities").write_text("COREF\tprop\ttext\n7\tPROP\tAnn\n7\tPRON\tshe\n")
    assert read_corpus(tmp_path)["text"][0] == "I don't know."
    (tmp_path / "b.txt").write_text('Chapter 1\n\n"I don\'t\nknow."\n\nChapter 2\n\n"Well-made!"')
    assert read_corpus(tmp_path)["chapter", "speaker", "text", "character", "predicted"].rows() == [
        (1, "Ann", "I don't know.", True, True),
        (2, "Unnamed 9 (he)", "Well-made!", False, True),
    ]


def test_the_sample(shared):
    quotes = read_corpus(shared / "samples/booknlp")
    rows = (shared / "samples/booknlp/158_emma.quotes").read_text().splitlines()[1:]
    assert (len(quotes), quotes["chapters"][0]) == (len(rows), 55)
    assert len(quotes.filter(speaker="Emma")) == sum(r.split("\t")[5] == "123" for r in rows)


def test_a_quote_that_was_tied_to_nobody_is_unknown(tmp_path):
    rows = "char_id\tmention_phrase\tquote\n-1\the\tAye .\n-1\tTom\tNo .\n3\tAnn\tWell .\n"
    (tmp_path / "a.quotes").write_text(rows)
    expected = [("Unknown", False), ("Unknown", False), ("Ann", True)]
    assert read_corpus(tmp_path / "a.quotes")["speaker", "character"].rows() == expected
