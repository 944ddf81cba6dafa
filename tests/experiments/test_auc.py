from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from fictional_voices.experiments.scoring.auc import auc, retrieval, single_auc


@given(st.integers(0, 10**6), st.integers(2, 30), st.integers(1, 6))
def test_auc_agrees_with_scikit_learn_under_ties(seed, targets, levels):
    random = np.random.default_rng(seed)
    scores = random.integers(levels, size=(3, targets)).astype(np.float32)
    positive = random.random(scores.shape) < 0.4
    positive[:, 0], positive[:, 1] = True, False
    own = random.integers(targets, size=3)
    assert auc(scores, positive) == pytest.approx(list(map(roc_auc_score, positive, scores)))
    one = np.eye(targets)[own]
    assert single_auc(scores, own) == pytest.approx(list(map(roc_auc_score, one, scores)))


@given(st.lists(st.integers(0, 2), min_size=2, max_size=5))
def test_ranks_are_the_mean_over_every_way_to_break_ties(scores):
    orders = (sorted(order, key=lambda i: -scores[i]) for order in permutations(range(len(scores))))
    ranks = np.array([order.index(0) + 1 for order in orders])
    found = retrieval(np.array([scores], float), np.array([0]))
    assert found["mrr"][0] == pytest.approx((1 / ranks).mean())
    for k in (1, 3, 8):
        assert found[f"recall_at_{k}"][0] == pytest.approx((ranks <= k).mean())
