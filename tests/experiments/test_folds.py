import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fictional_voices import VoicesError
from fictional_voices.experiments.folds import assign_folds, by_fold, folds_by_work, read_folds
from fictional_voices.fiction.quote_table import complete

SHELVES = st.lists(st.tuples(st.sampled_from([*"abcdefg", None]), st.integers(1, 9)), min_size=1)


def table(works):
    rows = [(f"w{n}", author) for n, (author, size) in enumerate(works) for _ in range(size)]
    quotes = pl.DataFrame(rows, {"work": str, "author": str}, orient="row")
    return complete(quotes.with_columns(chapter=1, speaker=pl.lit("s"), text=pl.lit("t")))


@given(SHELVES, SHELVES)
def test_an_author_is_in_one_fold_and_new_works_move_no_old_one(old, new):
    before = folds_by_work(table(old), {})
    after = assign_folds(table(old + new), before)
    assert before.items() <= set(after["work", "fold"].rows())
    assert after["work"].n_unique() == len(after) == len(old + new)
    assert after["author", "fold"].n_unique() == after["author"].n_unique()
    assert after["fold"].n_unique() == min(5, after["author"].n_unique())
    assert folds_by_work(table(old).reverse(), {}) == before


def test_the_users_own_folds_are_kept_and_none_is_added():
    quotes = table([("a", 9), ("a", 1), ("b", 5), ("c", 2)])
    found = folds_by_work(quotes, {"W0": "early", "w1": "late", "gone": "x"})
    assert found == {"w0": "early", "w1": "late", "w2": "late", "w3": "late"}


def test_each_work_is_encoded_once_by_what_learned_from_all_other_folds(shelf):
    seen = []
    for others, own in by_fold(shelf, folds_by_work(shelf, {})):
        assert not set(others["author"]) & set(own["author"])
        assert len(others) + len(own) == len(shelf)
        seen.extend(own["quote_id"])
    assert sorted(seen) == sorted(shelf["quote_id"])
    with pytest.raises(VoicesError, match="all are in one fold"):
        next(by_fold(alone := shelf.filter(author="a0"), folds_by_work(alone, {})))


def test_a_file_as_a_spreadsheet_saves_it(tmp_path):
    (file := tmp_path / "folds.csv").write_text("My folds\n\nFold;WORK\nA;'=w0\n\na ;w1\n;w2\n")
    assert read_folds(file) == {"=w0": "a", "w1": "a"}
    file.write_text("work,fold\nw0,1\nw0,2\n")
    with pytest.raises(VoicesError, match="row 3: 'w0' is already in another fold"):
        read_folds(file)
