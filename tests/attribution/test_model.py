from dataclasses import fields, replace

import numpy as np
import polars as pl
import pytest

from fictional_voices.attribution.benchmark import accuracy, annotated
from fictional_voices.attribution.quotes.speech import find_quotes
from fictional_voices.attribution.speakers.evidence import _likeness
from fictional_voices.attribution.speakers.features import extract
from fictional_voices.attribution.speakers.model import SHIPPED_SPEAKERS, SpeakerModel
from fictional_voices.attribution.speakers.train import Example, train_speakers
from fictional_voices.fiction.character import Character
from fictional_voices.pipeline.defaults import DEMO_STORY
from fictional_voices.reading.formats.pdnc import Novel
from fictional_voices.reading.text.headings import chapter_starts

TEXT = DEMO_STORY.with_suffix(".txt").read_text()
CAST = [Character(name) for name in ("Captain Hale", "Mr. Finch", "Mrs. Pell", "Tansy")]


@pytest.fixture(scope="module")
def novel(story):
    return Novel(
        TEXT,
        CAST,
        story.with_columns(spans=pl.Series([[list(s) for s in q] for q in find_quotes(TEXT)])),
        chapter_starts(TEXT),
    )


def test_the_shipped_model_on_a_story_that_it_has_not_seen(novel):
    rows, spans = accuracy.score_novel(novel, SpeakerModel.read())
    assert rows.filter(quote_type="explicit")["right"].mean() > 0.97
    assert (
        min(rows["right"].mean(), rows["found_quotes"].mean(), rows["proposed_cast"].mean()) > 0.8
    )
    assert 2 * spans["agreed"] == spans["spans"]
    assert SHIPPED_SPEAKERS.stat().st_size < 20e6


def test_features_use_no_annotation_but_spans_and_cast(novel):
    blind = novel.quotes.with_columns(
        pl.col("speaker", "quote_type").reverse(), role=pl.lit("minor")
    )
    a, b = (annotated.example(n).features for n in (novel, replace(novel, quotes=blind)))
    for field in fields(a):
        assert np.sum(getattr(a, field.name) != getattr(b, field.name)) == 0


def test_the_order_of_the_cast_does_not_matter():
    a, b = (
        SpeakerModel.read().predict(extract(TEXT, find_quotes(TEXT), c, []))
        for c in (CAST, CAST[::-1])
    )
    assert (a.argmax(axis=1) == b[:, [3, 2, 1, 0, 4]].argmax(axis=1)).mean() > 0.97


@pytest.mark.parametrize("text", ['"Yes."', '"?" said he.', 'Tansy said "Go', '"A."\n\n"B."'])
@pytest.mark.parametrize("cast", [[], CAST])
def test_the_smallest_books(text, cast):
    beliefs = SpeakerModel.read().predict(extract(text, find_quotes(text), cast, []))
    assert beliefs.sum(axis=1) == pytest.approx([1] * len(find_quotes(text)))


def test_training_is_seeded_learns_and_survives_a_file(novel, tmp_path):
    book: Example = annotated.example(novel)
    first, again = (train_speakers([book] * 6, epochs=15, seed=0) for _ in range(2))
    first.write(tmp_path / "model")
    beliefs = SpeakerModel.read(tmp_path / "model").predict(book.features)
    np.testing.assert_array_equal(beliefs, again.predict(book.features))
    assert (beliefs.argmax(axis=1) == book.speakers).mean() > 0.8


def test_a_voice_leaves_out_the_quotes_around_the_one_it_judges(novel):
    words = annotated.example(novel).features.word_weights
    members = np.random.default_rng(0).random((words.shape[0], 2), np.float32)
    changed = members.copy()
    changed[32:49] = 0
    a, b = _likeness(words, members), _likeness(words, changed)
    np.testing.assert_allclose(a[40], b[40], atol=1e-4)
    assert not np.allclose(a[70], b[70], atol=1e-4)


def test_no_scored_novel_is_in_its_models_training_set(shared):
    listed = dict(pl.read_csv(shared / "reference/attribution_folds.csv").rows())
    assert {w: fold for fold, works in annotated.FOLDS.items() for w in works} == listed
    for fold, works in annotated.FOLDS.items():
        assert set(annotated.training_works(fold)).isdisjoint(works + annotated.FOLDS["newer"])


def test_calibration_and_pairing_by_hand():
    rows = pl.DataFrame(
        {"confidence": [1.0, 0.9, 0.5, 0.5], "whole_cast": [True, False, True, True]}
    )
    assert accuracy.calibration_error(rows) == pytest.approx((0.9 + 1) / 4)
    truth, split = np.array([0, 0, 0, 1, 1]), np.array([2, 2, 1, 0, 3])
    assert (accuracy.pair_off(split, truth, 3) == truth).tolist() == [1, 1, 0, 1, 0]
