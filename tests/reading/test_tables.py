import csv
import io
import json

import polars as pl
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from fictional_voices import VoicesError, read_corpus
from fictional_voices.reading import source

HEADER = ["chapter", "speaker", "text"]
ROWS = [
    ["1.1", "NA", "None"],
    ["1.1", "Zoë", "It’s a café; isn’t it, “Monsieur”?"],
    ["1.9", "NA", 'He said "no"\nand left.'],
    ["1.10", "Zoë", "=1+1"],
]
EXPECTED = [
    (1, "1.1", "NA", "None"),
    (1, "1.1", "Zoë", "It’s a café; isn’t it, “Monsieur”?"),
    (2, "1.9", "NA", 'He said "no" and left.'),
    (3, "1.10", "Zoë", "=1+1"),
]


def delimited(rows, **options):
    out = io.StringIO()
    csv.writer(out, **{"lineterminator": "\n"} | options).writerows(rows)
    return out.getvalue()


def seen(path, **options):
    return read_corpus(path, **options).select("chapter", "chapter_label", "speaker", "text").rows()


@pytest.fixture
def table(tmp_path):
    def write(text, name="talk.csv"):
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return tmp_path / name

    return write


@given(
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from([[], [["My dialogue, by speaker"], []], [["", "", ""]]]),
    st.sampled_from([HEADER, ["CHAPTER", " Character ", "Dialogue"], ["Scene", "speaker", "Line"]]),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_however_a_table_is_saved(tmp_path_factory, separator, encoding, end, top, header, quoting):
    rows = [*top, header, *ROWS[:2], [], ["", "", ""], *ROWS[2:]]
    path = tmp_path_factory.mktemp("t") / "talk.csv"
    text = delimited(rows, delimiter=separator, lineterminator=end, quoting=quoting)
    path.write_bytes(text.encode(encoding))
    assert seen(path) == EXPECTED


def test_other_formats(tmp_path, table):
    pl.DataFrame(ROWS, HEADER, orient="row").write_parquet(tmp_path / "talk.parquet")
    with xlsxwriter.Workbook(tmp_path / "talk.xlsx", {"strings_to_formulas": False}) as book:
        book.add_worksheet("About").write(0, 0, "Notes")
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["A title"])
        for n, row in enumerate([HEADER, *([float(c), s, t] for c, s, t in ROWS)], 2):
            sheet.write_row(n, 0, row)
    lines = (f'{{"Chapter": {c}, "speaker": "{s}", "text": {json.dumps(t)}}}\n' for c, s, t in ROWS)
    table("".join(lines), "talk.jsonl")
    table(delimited([HEADER, *ROWS], delimiter="\t").encode("utf-16"), "talk.txt")
    for suffix in ("parquet", "xlsx", "jsonl", "txt"):
        assert seen(tmp_path / f"talk.{suffix}") == EXPECTED


def test_unquoted_tabs_keep_their_quotation_marks(table):
    path = table('speaker\ttext\nA\t"Open\nB\tshut"\nA\t"Yes," I said\n', "talk.tsv")
    assert read_corpus(path)["text"].to_list() == ['"Open', 'shut"', '"Yes," I said']


def test_named_columns_and_chapters_of_several(table):
    path = table(
        "film,reel,shot,actor,words\nX,1,1,A,One\nX,2,1,B,Two\nY,1,1,A,Three\nY,1,2,B,Four"
    )
    quotes = read_corpus(path, speaker="Actor", text="words", chapter=["reel", "shot"])
    assert quotes["work", "chapter_label"].rows() == [
        ("X", "1.1"),
        ("X", "2.1"),
        ("Y", "1.1"),
        ("Y", "1.2"),
    ]
    acts = table("Act,Scene,Line,Speaker,Text\n1,1,1,A,One\n,2,2,B,Two\n2,1,3,A,Three")
    assert read_corpus(acts)["chapter_label"].to_list() == ["1.1", "1.2", "2.1"]


def test_no_chapters_means_equal_runs_and_a_note(table):
    quotes = read_corpus(table("speaker,text\n" + "A,Yes\nB,No\n" * 4))
    assert quotes["chapter"].to_list() == [1, 1, 2, 2, 3, 3, 4, 4]
    assert "4 equal runs" in quotes["notes"][0]


def test_spellings_aliases_and_groups(table):
    names = ["Ann Lee", "Ann Lee", "ANN  LEE", "Annie", "Bob", "All", "Ann and Bob", "", "Lee, Tom"]
    path = table(delimited([["speaker", "text"], *([name, "Hello"] for name in names)]))
    quotes = read_corpus(path, aliases=table("Name,Aliases\nAnn Lee,annie; Nan", "aliases.csv"))
    assert quotes.filter("character")["speaker"].to_list() == [*["Ann Lee"] * 4, "Bob", "Lee, Tom"]
    assert quotes.filter(character=False)["speaker"].to_list() == ["All", "Ann and Bob", "Unknown"]


def test_copies_for_other_receivers_count_once_and_true_repeats_stay(table):
    rows = "A,Go,B A,Now,B A,Go,C A,Now,C A,Go,D A,Now,D B,No,A B,No,A C,Why,A B,No,C"
    quotes = read_corpus(table("speaker,text,receiver\n" + rows.replace(" ", "\n")))
    assert quotes["text"].to_list() == ["Go", "Now", "No", "No", "Why", "No"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "", r"a.csv, line 1: the file is empty"),
        ("a.csv", "speaker,text\n", r"a.csv, row 2: no words"),
        ("a.csv", "Title\nactor,text\nA,Hi", r"a.csv, row 2: no speaker column.*--speaker"),
        ("a.csv", "speaker,text\nA,Well, no", r"a.csv, row 2: 3 cells under a header of 2"),
        ("a.csv", 'speaker,text\nA,Hi\nB,"Open\nA,Hm', r"a.csv, row 3: a double quote"),
        ("a.csv", "speaker,text,Text\nA,Hi,Ho", r"two columns"),
        ("a.jsonl", '{"speaker": "A"}\n[1', r"a.jsonl, line 2: not a JSON object"),
        ("a.xlsx", "speaker,text", r"a.xlsx: not a readable"),
        ("a.parquet", "speaker,text", r"a.parquet: not a readable"),
        ("a.doc", "x", r"a.doc: unknown format"),
    ],
)
def test_bad_input_is_named_with_its_place(table, name, text, message):
    with pytest.raises(VoicesError, match=message):
        read_corpus(table(text, name))


@given(st.text('ab,;"\t\n\x00 1', max_size=60))
def test_any_body_gives_quotes_or_a_message(tmp_path_factory, body):
    path = tmp_path_factory.mktemp("t") / "a.csv"
    path.write_text("speaker,text\n" + body)
    try:
        assert all(read_corpus(path)["text"])
    except VoicesError as error:
        assert "a.csv" in str(error)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(source.FILE_LIMIT + 1)
    with pytest.raises(VoicesError, match="over the limit of 200 MB"):
        read_corpus(tmp_path / "big.csv")


def test_a_stray_cell_far_away_is_refused_and_an_empty_format_there_is_not(tmp_path):
    for name, value in (("stray", "x"), ("tinted", None)):
        with xlsxwriter.Workbook(tmp_path / f"{name}.xlsx") as book:
            sheet = book.add_worksheet()
            for n, row in enumerate([HEADER, *ROWS[:3]]):
                sheet.write_row(n, 0, row)
            sheet.write("XFD1048576", value, book.add_format({"bg_color": "red"}))
    assert seen(tmp_path / "tinted.xlsx") == EXPECTED[:3]
    with pytest.raises(VoicesError, match="as far as XFD1048576: 1,048,576 rows by 16,384 col"):
        read_corpus(tmp_path / "stray.xlsx")


@pytest.mark.parametrize(
    ("text", "rows", "message"),
    [("word " * 20_000, 5_000, "500 MB is over the limit"), (None, 10_000_001, "20,000,000 cells")],
    ids=["long", "many"],
)
@pytest.mark.parametrize("kind", [pl.String, pl.Categorical, pl.Binary])
def test_parquet_that_unpacks_past_the_limits_is_refused(tmp_path, text, rows, message, kind):
    frame = pl.select(speaker=pl.repeat("A", rows), text=pl.repeat(pl.lit(text).cast(kind), rows))
    frame.write_parquet(tmp_path / "big.parquet")
    with pytest.raises(VoicesError, match=message):
        read_corpus(tmp_path / "big.parquet")


@pytest.mark.parametrize("kind", [pl.Categorical, pl.Binary])
def test_parquet_however_its_columns_are_typed(tmp_path, kind):
    frame = pl.DataFrame(ROWS, HEADER, orient="row").cast(kind)
    frame.with_columns(id=pl.lit(1, pl.Int128)).write_parquet(tmp_path / "talk.parquet")
    assert seen(tmp_path / "talk.parquet") == EXPECTED


def test_works_of_the_same_name_stay_apart(tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "talk.csv").write_text(delimited([HEADER, *ROWS]))
    assert read_corpus([tmp_path, tmp_path / "a/talk.csv"])["work"].unique_counts().to_list() == [
        4,
        4,
    ]


def test_sample_tables_against_a_count_by_turns(shared):
    for path in (shared / "samples/tables").glob("*.csv"):
        rows = pl.read_csv(path, infer_schema=False)
        turn = pl.struct("chapter", "speaker").rle_id().alias("turn")
        heard = rows.group_by(turn, "speaker", "dialogue", "receiver").len()
        once = heard.group_by("turn", "speaker", "dialogue").agg(pl.col("len").max())
        assert len(read_corpus(path)) == pytest.approx(once["len"].sum(), abs=2)


def test_an_empty_cell_is_filled_only_within_its_work_and_act(table):
    rows = "A,1,1,X,a ,,2,Y,b ,2,,X,c ,,1,Y,d B,,,X,e B,1,1,Y,f"
    quotes = read_corpus(table("work,act,scene,speaker,text\n" + rows.replace(" ", "\n")))
    assert quotes["text"].to_list() == list("abcdef")
    assert quotes["chapter_label"].to_list() == ["1.1", "1.2", "2", "2.1", "", "1.1"]


def test_numbered_books_are_divisions_unless_named_as_works(table):
    path = table("book,chapter,speaker,text\n1,1,A,a\n1,2,B,b\n2,1,A,c\n2,2,B,d")
    for options in ({}, {"chapter": ["book", "chapter"]}):
        assert read_corpus(path, **options)["chapter_label"][-1] == "2.2"
    assert read_corpus(path, work="book")["work"].to_list() == list("1122")


def test_only_marks_around_the_whole_line_are_dropped(table):
    lines = ['"Go," she said, "now."', "'Tis the boys'", "“Say “go,” and “stop.””", "'Don't.'"]
    path = table(delimited([["speaker", "text"], *(["A", line] for line in lines)]))
    assert read_corpus(path)["text"].to_list() == [*lines[:2], "Say “go,” and “stop.”", "Don't."]


def test_directions_are_neither_speech_nor_part_of_a_name(table):
    rows = [
        ["Tadhg", "[on the phone] Is it you [laughs], Amma?"],
        ["TADHG (V.O.)", "(softly) It was not."],
        ["Guard (2)", "[Snores.]"],
        ["Guard (2)", "Halt."],
        ["['Amma']", "Yes."],
        ["['Amma', 'Tadhg']", "No."],
        ["Tad.", "Well."],
    ]
    quotes = read_corpus(table(delimited([["speaker", "text"], *rows])))
    assert quotes["speaker", "character", "text"].rows() == [
        ("Tadhg", True, "Is it you, Amma?"),
        ("Tadhg", True, "It was not."),
        ("Guard (2)", True, "Halt."),
        ("Amma", True, "Yes."),
        ("Amma and Tadhg", False, "No."),
        ("Tadhg", True, "Well."),
    ]
    assert all(told in quotes["notes"][0] for told in ("left out: 4", "(V.O.) as Tadhg", "Tad. as"))


def test_a_novels_parentheses_are_spoken(table):
    line = "I went (as you know) by the boat."
    assert read_corpus(table(f"speaker,text\nA,{line}\nB,Yes"))["text"][0] == line


@given(
    st.text(
        st.characters(categories=["Lo", "Lu", "Ll"], min_codepoint=0xC0), min_size=1, max_size=4
    )
)
def test_valid_utf8_is_read_as_utf8(name):
    assert source.as_text(f"speaker,text\n{name},Hi".encode(), "a") == f"speaker,text\n{name},Hi"


def test_a_merged_cell_holds_for_its_rows_and_a_hidden_sheet_is_left_out(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "talk.xlsx") as book:
        for sheet in (book.add_worksheet(), book.add_worksheet()):
            sheet.merge_range("B1:C1", "A title")
            sheet.write_row("B2", ["speaker", "text"])
            sheet.merge_range("B3:B4", "Ann")
            sheet.write_column("C3", ["One", "Two", "Who?"])
            sheet.merge_range("B6:B7", "Bob")
            sheet.merge_range("C6:C7", "Three")
        sheet.hide()
    expected = [("Ann", "One"), ("Ann", "Two"), ("Unknown", "Who?"), ("Bob", "Three")]
    assert read_corpus(tmp_path / "talk.xlsx")["speaker", "text"].rows() == expected


def test_an_alias_may_have_a_row_of_its_own_but_not_two_owners(table):
    talk = table("speaker,text\nAnn,a\nNan,b\nNanny,c\nBob,d")
    merged = table("name,aliases\nNan,Nanny\nAnn,Nan", "aliases.csv")
    assert read_corpus(talk, aliases=merged)["speaker"].to_list() == ["Ann"] * 3 + ["Bob"]
    with pytest.raises(VoicesError, match="row 3: 'Nan' is already a name of Ann"):
        read_corpus(talk, aliases=table("name,aliases\nAnn,Nan\nBob,Nan", "aliases.csv"))
