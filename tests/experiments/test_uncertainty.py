from itertools import product

import numpy as np
import polars as pl
import pytest

from fictional_voices.experiments.uncertainty import (
    Reporting,
    holm,
    interval,
    paired_tests,
    sign_flip_test,
)
from fictional_voices.fiction.quote_table import about_works

SETTINGS = Reporting()


def test_more_novels_by_the_same_authors_do_not_narrow_the_interval():
    values, authors = [0.5, 0.9, 0.6, 0.7, 0.8, 0.4], list("abcdef")
    once = interval(pl.Series(values), pl.Series(authors), SETTINGS)
    assert once[0] < np.mean(values) < once[1]
    assert interval(pl.Series(values * 5), pl.Series(authors * 5), SETTINGS) == pytest.approx(once)
    assert interval(pl.Series(values), pl.Series(list("aabbcc")), SETTINGS) is None


def test_the_paired_test_agrees_with_every_swap_counted():
    gaps = np.array([0.3, 0.1, -0.2, 0.25, 0.4, 0.05, 0.15])
    sums = np.array([0.4, *gaps[2:]])
    exact = np.mean([abs(sums @ s) >= sums.sum() - 1e-9 for s in product([-1, 1], repeat=6)])
    found = sign_flip_test(pl.Series(gaps), pl.Series(list("aabcdef")), SETTINGS)
    assert found == exact
    many = pl.Series(np.r_[gaps, np.zeros(9)]), pl.Series(list("aabcdefghijklmno"))
    assert sign_flip_test(*many, SETTINGS) == pytest.approx(exact, abs=0.015)  # by sampling


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])


@pytest.mark.parametrize("encoders", [2, 6])
@pytest.mark.parametrize("authors", [1, 6, 7, 10, 11])
def test_there_are_too_few_authors_exactly_when_the_plainest_lead_cannot_pass(encoders, authors):
    rows = [(f"e{e}", f"w{a}", f"a{a}", e / 10) for e in range(encoders) for a in range(authors)]
    works = pl.DataFrame(rows, ["encoder", "work", "author", "cc_auc"], orient="row")
    tests = paired_tests(works.with_columns(cc_auc_matched="cc_auc", cq_auc="cc_auc"), SETTINGS)
    least_p = np.mean([abs(sum(signs)) == authors for signs in product([-1, 1], repeat=authors)])
    too_few = least_p * len(tests) >= 0.05
    assert set(tests["verdict"] == "too few authors") == {too_few}
    assert tests["p_holm"].null_count() == too_few * len(tests)
    assert too_few or "real" in tests["verdict"]


def test_an_author_is_one_however_written():
    rows = {"work": [*"aabc"], "title": "", "author": [None, "Ann Reed", "ANN REED", None]}
    assert about_works(pl.DataFrame(rows))["author"].to_list() == ["Ann Reed", "Ann Reed", "c"]
