import re
from collections import Counter

import numpy as np
import pytest
from scipy.sparse import csr_matrix

from fictional_voices import VoicesError, evaluate, load_encoder
from fictional_voices.encoders.lexical import most_frequent
from fictional_voices.vectors import unit


def test_delta_is_the_cosine_of_z_scored_word_rates():
    texts = ["the cat and the dog", "a dog, a dog!", "And the end", "cat"]
    words = [Counter(re.findall("[a-z]+", text.lower())) for text in texts]
    rates = np.array([[w[k] / w.total() for k in sorted(sum(words, Counter()))] for w in words])
    expected = unit((rates - rates.mean(0)) / rates.std(0))
    np.testing.assert_allclose(load_encoder("delta").encode(texts), expected, atol=1e-6)


def test_of_equally_frequent_terms_the_first_are_kept_on_any_processor():
    counts = np.random.default_rng(0).integers(3, size=(4, 500))
    kept = sorted(sorted(range(500), key=lambda term: (-counts[:, term].sum(), term))[:200])
    np.testing.assert_array_equal(most_frequent(csr_matrix(counts), 200).toarray(), counts[:, kept])


@pytest.mark.parametrize("name", ["ngram", "delta"])
def test_baselines_hear_the_voices_of_the_story(story, name):
    assert evaluate(story, name)["cq_auc"].min() > 0.6


@pytest.mark.parametrize("name", ["ngram", "delta"])
def test_too_few_quotes_for_statistics_is_said(name):
    with pytest.raises(VoicesError, match="all of the work's quotes"):
        load_encoder(name).encode(["Only this."])


def test_controls_on_pdnc(pdnc):
    count, noise = (evaluate(pdnc, name).row(0, named=True) for name in ("quote_count", "noise"))
    assert (round(count["cc_auc"], 3), count["cc_auc_matched"], count["cq_auc"]) == (
        0.673,
        0.5,
        None,
    )
    assert noise["cc_auc"] > 0.6
    assert (noise["cc_auc_matched"], noise["cq_auc"]) == pytest.approx((0.5, 0.5), abs=0.02)
