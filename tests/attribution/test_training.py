import re
from dataclasses import fields, replace

import numpy as np
import polars as pl
import pytest

from fictional_voices import VoicesError
from fictional_voices.attribution.benchmark import annotated
from fictional_voices.attribution.benchmark.trial import try_model
from fictional_voices.attribution.shipped.surveying import WEIGHTS
from fictional_voices.attribution.speakers import features
from fictional_voices.attribution.text import states
from fictional_voices.attribution.training import recipe
from fictional_voices.attribution.training.scenes import short_texts
from fictional_voices.attribution.training.speakers import with_gold_cast
from fictional_voices.attribution.weights import learned_from, read_weights, write_weights
from tests.attribution.conftest import BRIEFLY, retitled
from tests.conftest import ROOT

EVERY_NOVEL = [work for works in annotated.FOLDS.values() for work in works]


def beliefs(model, ferry):
    survey = model.survey(ferry.parse, ferry.spans)
    return model.weigh(survey, ferry.gold.quotes, ferry.gold.cast)[0]


def test_it_learns_and_survives_a_file(model, ferry, tmp_path):
    write_weights(tmp_path / "model", model, ["ferry"])
    again = read_weights(tmp_path / "model")
    np.testing.assert_allclose(beliefs(again, ferry), beliefs(model, ferry), atol=0.05)
    trial = try_model(again, again.survey(ferry.parse, ferry.spans), ferry.gold)
    assert min(trial.given.rows["right"].mean(), trial.bare.rows["right"].mean()) > 0.75


def test_training_is_seeded(ferry, parser):
    first, again = (recipe.train_model([ferry], parser, BRIEFLY) for _ in range(2))
    np.testing.assert_array_equal(beliefs(first, ferry), beliefs(again, ferry))


@pytest.mark.parametrize("fold", annotated.FOLDS)
def test_no_folds_model_is_trained_on_its_own_novels(fold, model, ferry, monkeypatch, tmp_path):
    given = []

    def train(lessons, parser, settings):
        given.extend(lesson.gold.book.title for lesson in lessons)
        return model

    monkeypatch.setattr(recipe, "train_model", train)
    lessons = {work: [retitled(ferry, work)] for work in EVERY_NOVEL}
    recipe.train_fold(fold, lessons, model.parser, BRIEFLY, tmp_path / "model")
    held_out = {*annotated.FOLDS[fold], *annotated.FOLDS[annotated.NEWER]}
    assert set(given) == set(learned_from(tmp_path / "model")) == set(EVERY_NOVEL) - held_out


def test_the_shipped_model_has_seen_no_test_book():
    seen, tests = set(learned_from(WEIGHTS)), annotated.litbank_works("test")
    assert seen == {*annotated.training_works(annotated.NEWER), *annotated.litbank_works("train")}
    assert seen.isdisjoint(tests + annotated.FOLDS[annotated.NEWER])
    books = pl.read_csv(ROOT / "src/fictional_voices/attribution/benchmark/litbank.csv")
    assert set(books.filter(use="test")["author"]).isdisjoint(books.filter(use="train")["author"])
    assert len(tests) == round(len(books) / 5)

    # LitBank teaches the part that all folds share, so it must hold no novel of PDNC's.
    def key(title):
        return re.sub(r"[^a-z]", "", title.lower())

    assert not [
        (a, b)
        for a in annotated.litbank_works("train")
        for b in EVERY_NOVEL
        if key(a).startswith(key(b))
    ]
    assert WEIGHTS.stat().st_size < 10e6


def test_the_folds_are_the_published_ones(shared):
    listed = dict(pl.read_csv(shared / "reference/attribution_folds.csv").rows())
    assert {w: fold for fold, works in annotated.FOLDS.items() for w in works} == listed


def test_features_use_no_annotation_but_spans_and_cast(model, ferry):
    gold = ferry.gold
    blind = replace(
        gold, speakers=gold.speakers[::-1], tags=gold.tags[::-1], types=gold.types[::-1]
    )
    a, b = (
        with_gold_cast(each, model.tags.dialogue(each.parse, each.gold.quotes)).features
        for each in (ferry, replace(ferry, gold=blind))
    )
    for field in fields(a):
        ours, theirs = (getattr(x := getattr(f, field.name), "values", x) for f in (a, b))
        assert np.sum(ours != theirs) == 0


def test_weights_refuse_other_features(model, ferry, monkeypatch, tmp_path):
    layout = features._layout

    def renamed(*arguments):
        table = layout(*arguments)
        return replace(
            table, layout={k.replace("length", "size"): n for k, n in table.layout.items()}
        )

    write_weights(tmp_path / "model", model, [])
    monkeypatch.setattr(features, "_layout", renamed)
    with pytest.raises(VoicesError, match=r"other features .*\(length, size\)"):
        beliefs(read_weights(tmp_path / "model"), ferry)
    other = states.BACKBONE.model_copy(update={"layer": 9})
    monkeypatch.setattr("fictional_voices.attribution.weights.BACKBONE", other)
    with pytest.raises(VoicesError, match=r"other features .*\(layer\)"):
        read_weights(tmp_path / "model")


def test_a_retold_scene_keeps_its_speakers_and_marks_its_quotes(novel):
    scenes = list(short_texts(novel, chapters=0, scenes=2))
    assert len(scenes) == 2
    for scene in scenes:
        text = scene.book.text
        assert {text[a - 1] + text[b] for quote in scene.quotes for a, b in quote} == {"“”"}
        runs = (np.unique(novel.speakers[n : n + 40], return_inverse=True)[1] for n in (0, 40))
        assert scene.speakers.tolist() in [run.tolist() for run in runs]
        assert not re.search("Tansy|Mrs. Pell", text)
