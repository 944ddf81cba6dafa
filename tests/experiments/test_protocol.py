"""Sets and scores against the protocol, written out as plain loops."""

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from fictional_voices.experiments.published import SET_SIZES
from fictional_voices.experiments.scoring.queries import Scoring, draw, score_queries
from fictional_voices.experiments.scoring.spaces import CountSpace, MeanSpace
from fictional_voices.experiments.set_sizes import set_statistics
from fictional_voices.experiments.splits import ByChapter, ByHalf, build_sets
from fictional_voices.experiments.summaries import metrics
from fictional_voices.fiction.quote_table import Roles, complete
from fictional_voices.vectors import unit


def random_work(random, size=60):
    quotes = {
        "work": "w",
        "chapter": np.sort(random.integers(1, 6, size)),
        "speaker": random.choice(list("abcde"), size, p=[0.45, 0.3, 0.15, 0.07, 0.03]),
        "quote_type": random.choice(["explicit", "implicit"], size),
        "text": "",
    }
    return complete(pl.DataFrame(quotes), Roles(intermediate=3))


def plain_queries(quotes, experiment, gap):
    rows = [(i, q) for i, q in enumerate(quotes.to_dicts()) if q["role"] != "minor"]
    for speaker in {q["speaker"] for _, q in rows}:
        own = [(i, q) for i, q in rows if q["speaker"] == speaker]
        if experiment.split == "half":
            half = quotes["chapters"][0] // 2
            early = [i for i, q in own if q["chapter"] <= half]
            for n in experiment.sizes if early else ():
                yield (speaker, n), early[:n], [i for i, q in rows if q["chapter"] > half + gap]
            continue
        for c in range(1, 6):
            kinds = [experiment.quote_type] if experiment.quote_type else ["explicit", "implicit"]
            query = [i for i, q in own if q["chapter"] == c and q["quote_type"] in kinds]
            if len(query) >= experiment.min_quotes:
                yield (speaker, c), query, [i for i, q in rows if abs(q["chapter"] - c) > gap]


@settings(max_examples=25)
@given(
    st.integers(0, 10**6),
    st.sampled_from(
        [
            ByChapter(min_quotes=3),
            ByChapter(min_quotes=2, quote_type="explicit"),
            ByHalf(sizes=(1, 5)),
        ]
    ),
    st.integers(0, 1),
)
def test_every_query_scores_as_the_protocol_says(seed, experiment, gap):
    random = np.random.default_rng(seed)
    quotes = random_work(random)
    # Quotes repeat within a chapter, so there are ties among the targets.
    vectors = random.normal(0.3, 1, (6, 9, 8))[quotes["chapter"], random.integers(9, size=60)]
    speakers, units = quotes["speaker"].to_numpy(), unit(vectors).astype(float)
    expected, traced = {}, {}
    for key, query, held_out in plain_queries(quotes, experiment, gap):
        people = sorted(set(speakers[held_out]))
        if key[0] in people and len(people) > 1:
            q = units[query].mean(0)
            means = np.array([units[held_out][speakers[held_out] == p].mean(0) for p in people])
            truth = [p == key[0] for p in people]
            expected[key] = (
                roc_auc_score(truth, (unit(means) * q).sum(1)),
                roc_auc_score(truth, (means * q).sum(1)),
                roc_auc_score(speakers[held_out] == key[0], (units[held_out] * q).sum(1)),
            )
            near = dict(zip(people, unit(means) @ unit(q), strict=True))
            rival = max(set(people) - {key[0]}, key=near.get)
            towards = np.subtract(*(unit(means)[people.index(p)] for p in (rival, key[0])))
            traced[key] = {
                "quote_ids": [f"w:{i + 1}" for i in query],
                "rank": sorted(near, key=near.get, reverse=True).index(key[0]) + 1,
                "rival": rival,
                "margin": pytest.approx(near[key[0]] - near[rival], abs=1e-5),
                "misleading_quote": f"w:{max(query, key=lambda i: units[i] @ towards) + 1}",
            }
    sets = build_sets(quotes, experiment, gap)
    scores = score_queries(sets, lambda work: MeanSpace(vectors), Scoring())
    found = {
        (s["speaker"], s["n"] or s["chapter"]): (s["cc_auc"], s["cc_auc_dot"], s["cq_auc"])
        for s in scores.to_dicts()
    }
    assert found.keys() == expected.keys()
    for key, values in expected.items():
        assert found[key] == pytest.approx(values)
    for row in scores.to_dicts():
        wanted = traced[row["speaker"], row["n"] or row["chapter"]]
        assert {name: row[name] for name in wanted} == wanted


def test_matched_cc_is_plain_cc_when_every_target_has_the_matched_size():
    rows = [("w", c, s, "") for c in (1, 2, 3) for s in "abcd" for _ in range(10)]
    rows += [("w", c, "quiet", "") for c in (1, 2) for _ in range(6)]
    quotes = complete(pl.DataFrame(rows, ["work", "chapter", "speaker", "text"], orient="row"))
    space = MeanSpace(np.random.default_rng(0).normal(size=(len(rows), 8)))
    with_quiet, without = (
        score_queries(build_sets(q, ByChapter()), lambda work: space, Scoring())
        for q in (quotes, quotes.filter(pl.col("speaker") != "quiet"))
    )
    assert with_quiet.filter(speaker="quiet")["cc_auc_matched"].to_list() == [None, None]
    matched = with_quiet["cc_auc_matched"].drop_nulls()
    assert matched.to_list() == pytest.approx(without["cc_auc"].to_list())


def test_draws_are_uniform_and_without_replacement():
    drawn = draw(np.arange(10, 20), 4, 4000, np.random.default_rng(0))
    assert all(len(set(row)) == 4 for row in drawn)
    assert np.bincount(drawn.ravel())[10:] / 4000 == pytest.approx([0.4] * 10, abs=0.03)


def test_figures_average_queries_and_then_works(story):
    scores = score_queries(build_sets(story, ByChapter()), lambda work: CountSpace(), Scoring())
    scores = scores.head(3).with_columns(
        work=pl.Series(["a", "a", "b"]), cc_auc=pl.Series([1.0, 0.6, 0.4])
    )
    found = metrics(scores)
    assert (found["queries"], found["cc_auc"], found["cc_auc_std"]) == (3, 0.6, 0.2)
    assert found["cq_auc"] is None
    assert metrics(scores.clear())["queries"] == 0


def test_pdnc_has_the_papers_sets(pdnc):
    experiments = {"chapterwise": ByChapter(), "explicit": ByChapter(quote_type="explicit")}
    for name, experiment in experiments.items():
        found = set_statistics(build_sets(pdnc, experiment))
        for key, (mean, _) in SET_SIZES[name].items():
            assert found[key] == (mean if key == "queries" else pytest.approx(mean, rel=0.001))
    assert set_statistics(build_sets(pdnc, ByHalf()))["queries"] == 222
