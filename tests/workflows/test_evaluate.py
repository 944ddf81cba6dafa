"""Python for notebooks."""

import numpy as np
import polars as pl
import pytest
from scipy.sparse import csr_array

from fictional_voices import VoicesError, compare, evaluate, load_encoder
from fictional_voices.fiction.quote_table import texts_by_work
from tests.learners import Memoriser, Vocabulary

ONE = {"experiments": ["chapterwise"]}


def test_a_querys_ids_join_to_its_own_quotes_in_the_whole_table(shelf):
    some = shelf.filter(pl.col("work") > "w6", pl.int_range(pl.len()) % 7 > 0)
    queries = evaluate(some, "ngram", by="query")
    joined = queries.explode("quote_ids").join(shelf, left_on="quote_ids", right_on="quote_id")
    assert len(joined) == queries["quote_ids"].list.len().sum() > 0
    for column in ("work", "speaker", "chapter"):
        assert (joined[column] == joined[f"{column}_right"]).all()


def test_a_frame_of_ones_own_joins_by_its_own_ids_or_by_row(shelf):
    own = shelf.select("work", "speaker", "text", pl.col("chapter") * 10).reverse()
    numbered = own.with_columns(quote_id=pl.int_range(pl.len()) + 100)
    for frame, first in ((own, 0), (numbered, 100)):
        queries = evaluate(frame, "ngram", by="query", **ONE).explode("quote_ids")
        keys = "work", "speaker", "chapter"
        assert own[queries["quote_ids"] - first][keys].equals(queries[keys])
    with pytest.raises(VoicesError, match="share a quote_id"):
        evaluate(pl.concat([shelf, shelf.head(1)]), "ngram", by="query")


def test_every_grouping_is_a_mean_of_the_same_queries(shelf):
    plain, queries = evaluate(shelf, "delta"), evaluate(shelf, "delta", by="query")
    works, whole = (evaluate(shelf, "delta", by=by) for by in ("work", "experiment"))
    expected = queries.group_by("experiment", "work", maintain_order=True).agg(pl.mean("cq_auc"))
    np.testing.assert_allclose(works["cq_auc"], expected["cq_auc"])
    np.testing.assert_allclose(whole["cq_auc"], plain["cq_auc"], atol=1e-4)
    assert whole["queries"].to_list() == plain["queries"].to_list()
    assert whole.select(
        pl.col("cq_auc").is_between("cq_auc_low", "cq_auc_high", "none").all()
    ).item()
    assert works["cq_auc_low"].is_null().all()  # three characters
    assert set(evaluate(shelf, "delta", by="role")["role"]) == set(queries["role"])


def test_a_works_interval_resamples_its_characters(shelf):
    one = shelf.with_columns(speaker=pl.col("speaker") + pl.col("work"), work=pl.lit("all"))
    low, mean, high = evaluate(one, "delta", by="work", **ONE)[
        "cq_auc_low", "cq_auc", "cq_auc_high"
    ]
    assert low.item() < mean.item() < high.item()


def test_vectors_follow_their_rows_whatever_the_order(shelf):
    encoder = load_encoder("ngram")
    vectors = np.concatenate(
        [encoder.encode(texts)[:, :900] for texts in texts_by_work(shelf).values()]
    )
    order = np.random.default_rng(0).permutation(len(shelf))
    mixed = shelf[order].select("work", "speaker", "text", pl.col("chapter").cast(pl.String))
    straight, shuffled = evaluate(shelf, vectors, **ONE), evaluate(mixed, vectors[order], **ONE)
    assert shuffled["cq_auc"].item() == straight["cq_auc"].item() > 0.6
    with pytest.raises(VoicesError, match="shape"):
        evaluate(shelf, vectors[1:])
    assert evaluate(shelf, csr_array(vectors), **ONE).equals(straight)
    with pytest.raises(VoicesError, match="neither an encoder"):
        evaluate(shelf, {"w0": vectors})


def test_settings_are_changed_and_checked_as_in_the_file(story):
    usual = evaluate(story, "ngram", **ONE)["queries"].item()
    mine = {"chapterwise": {"min_quotes": 8}, "short": {"split": "chapter", "min_quotes": 1}}
    fewer, more = evaluate(story, "ngram", experiments=mine)["queries"]
    assert fewer < usual <= more
    assert evaluate(story, "ngram", scoring={"matched_quotes": 99})["cc_auc_matched"].count() == 0
    assert load_encoder("ngram", features=7).encode(story["text"].to_list()).shape[1] == 7
    for call, message in (
        (lambda: load_encoder("ngram", featurs=7), "did you mean 'features'"),
        (lambda: evaluate(story, "ngram", experiments=["chapterwize"]), "did you mean"),
        (lambda: evaluate(story, "ngram", targets={"chapter_gap": -1}), "targets.chapter_gap"),
        (lambda: evaluate(story, "ngram", target={}), "did you mean 'targets'"),
        (lambda: evaluate(story, "ngram", by="novel"), "expected one of"),
    ):
        with pytest.raises(VoicesError, match=message):
            call()


def test_a_comparison_is_signed_and_says_when_it_cannot_tell(shelf):
    found = compare(shelf, "noise", "ngram", **ONE).filter(measure="cq_auc").row(0, named=True)
    a, b = (evaluate(shelf, name, **ONE)["cq_auc"].item() for name in ("noise", "ngram"))
    assert found["difference"] == pytest.approx(a - b, abs=2e-4)
    assert found["low"] < found["difference"] < found["high"] < 0
    assert (found["a"], found["authors"], found["verdict"]) == ("noise", 8, "real")
    assert set(compare(shelf, "ngram", "ngram", **ONE)["verdict"]) == {"too close to call"}
    few = compare(shelf.filter(pl.col("author") < "a5"), "noise", "ngram", **ONE)
    assert set(few["verdict"]) == {"too few authors"}


def test_a_class_that_only_memorises_scores_at_chance(shelf):
    assert evaluate(shelf, Memoriser, **ONE)["cq_auc"].item() == pytest.approx(0.5, abs=0.03)
    mine = Memoriser()
    mine.fit(shelf)
    assert evaluate(shelf, mine, **ONE)["cq_auc"].item() == 1
    with pytest.raises(VoicesError, match="a function that makes a new one"):
        evaluate(shelf, mine, train=True)


def test_a_class_that_learns_is_given_the_other_folds(shelf):
    taught = []

    class Watched(Vocabulary):
        def fit(self, quotes):
            taught.append(set(quotes["work"]))
            super().fit(quotes)

    folds = {f"w{n}": n % 2 for n in range(10)}
    assert evaluate(shelf, lambda: Watched(), folds=folds, **ONE)["cq_auc"].item() > 0.6
    assert taught == [{work for work in folds if folds[work] != fold} for fold in (0, 1)]
    with pytest.raises(VoicesError, match="can be trained"):
        evaluate(shelf, "ngram", train=True)
    for wrong, message in (({"w0": 0, "w1": 1}, "no fold for 'w"), (5, "a file, or a dict")):
        with pytest.raises(VoicesError, match=message):
            evaluate(shelf, Watched, folds=wrong)
