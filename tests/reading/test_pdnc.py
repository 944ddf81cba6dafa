import polars as pl
import pytest

from fictional_voices import VoicesError, read_corpus
from fictional_voices.fiction.names import mask_names

TEXT = 'CHAPTER I\n\n"Come _in_," said Ann, "and\nsit."\n\n'
TEXT += 'CHAPTER II\n\nRain fell.\n\nCHAPTER III\n\nAll sang.\n"1"'


@pytest.fixture
def novel(tmp_path):
    (tmp_path / "novel_text.txt").write_text(TEXT)
    (tmp_path / "character_info.csv").write_text(
        "Main Name,Aliases,Gender,Category\n"
        "Miss Lee,\"{'Ann', 'Miss Lee'}\",F,major\n_group,['_group'],X,minor\n"
    )
    (tmp_path / "quotation_info.csv").write_text(
        "subQuotationList,quoteByteSpans,speaker,quoteType\n"
        f"['1'],\"[[{len(TEXT) - 2}, {len(TEXT) - 1}]]\",_group,nan\n"
        "\"['and\\nsit.', 'Come _in_,']\",\"[[35, 43], [12, 22]]\",Ann ,Explicit\n"
    )
    return tmp_path


def test_incises_aliases_roles_and_chapters(novel):
    columns = "chapter speaker name text role character quote_type start chapters".split()
    assert read_corpus(novel).select(columns).rows() == [
        (1, "Miss Lee", "Ann", "Come in, and sit.", "major", True, "explicit", 12, 3),
        (3, "_group", "_group", "1", "minor", False, None, len(TEXT) - 2, 3),
    ]


def test_tables_saved_again_by_a_spreadsheet(novel):
    clean = read_corpus(novel)
    for file in novel.glob("*.csv"):
        table = pl.read_csv(file, infer_schema=False).rename(str.upper)
        table = pl.concat([table, pl.DataFrame({"remark": ["checked"]})], how="diagonal")
        file.write_text("My notes\n\n" + table.write_csv(separator=";"), "utf-16")
    assert read_corpus(novel).equals(clean)


def test_an_unlisted_speaker_is_placed(novel):
    file = novel / "quotation_info.csv"
    file.write_text(file.read_text().replace("Ann ", "Bob"))
    with pytest.raises(VoicesError, match=r"quotation_info.csv, row 3: speaker 'Bob'"):
        read_corpus(novel)


def test_the_whole_corpus(pdnc):
    kept = pdnc.filter(pl.col("role") != "minor")
    assert (len(pdnc), len(kept), kept.n_unique(["work", "speaker"])) == (37_131, 34_357, 310)


def test_masking_hides_names_and_nothing_else():
    names = ["Mr. Will Brown", "The Old Man", "Ann"]
    texts = ["Will you come, Will Brown?", "Ann's Mr. Brown will see the Old Man.", "Annual!"]
    assert mask_names(texts, names) == [
        "Will you come, Name?",
        "Name's Mr. Name will see the Old Man.",
        "Annual!",
    ]
