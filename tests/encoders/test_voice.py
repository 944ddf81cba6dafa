from itertools import permutations

import numpy as np
import polars as pl
import pytest
import transformers

from fictional_voices import VoicesError, evaluate, load_encoder
from fictional_voices.encoders.cache import encode_cached
from fictional_voices.encoders.transformer.plain import PlainEncoder
from fictional_voices.encoders.voice.backbone import backbone
from fictional_voices.encoders.voice.discriminant import learn
from fictional_voices.encoders.voice.encoder import Voice
from fictional_voices.encoders.voice.scatter import speaker_scatter
from fictional_voices.fiction.quote_table import texts_by_work


@pytest.fixture(scope="module")
def settings(checkpoints, tmp_path_factory):
    folder = tmp_path_factory.mktemp("backbone")
    config = checkpoints.config("roberta", num_hidden_layers=6)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    checkpoints.tokenizer.save_pretrained(folder)
    return Voice(model=str(folder), precision="float32")


@pytest.fixture(scope="module")
def encoder(settings, shelf, tmp_path_factory):
    learn(shelf, backbone(settings)).write(path := tmp_path_factory.mktemp("voice") / "weights")
    return settings.model_copy(update={"weights": str(path)}).build()


def test_fitted_it_learns_from_the_speakers_and_as_the_shipped_one_did(
    encoder, settings, shelf, story
):
    texts, shuffled = story["text"].to_list(), shelf.with_columns(pl.col("speaker").shuffle(0))
    fitted, misled = (settings.build().fit(quotes).encode(texts) for quotes in (shelf, shuffled))
    np.testing.assert_allclose(fitted, encoder.encode(texts), atol=2e-3)
    scores = [evaluate(story, vectors)["cq_auc"][0] for vectors in (fitted, misled)]
    assert scores[0] > scores[1] + 0.02


def test_a_quotes_place_and_typography_do_not_reach_its_vector(encoder, shelf):
    texts = texts_by_work(shelf)["w0"]
    straight = encoder.encode(texts)
    turned = encoder.encode([text.replace("'", "’") for text in texts[::-1]])[::-1]
    np.testing.assert_allclose(straight @ straight.T, turned @ turned.T, atol=1e-3)


def test_few_quotes_other_languages_and_another_backbone(encoder, settings, story):
    alone, few = encoder.encode(["Aye, ma'am."]), encoder.encode(["Aye, ma'am.", "Oh!"])
    np.testing.assert_allclose(alone[0], few[0], atol=1e-4)  # on the learned statistics
    assert alone.shape[1] == encoder.encode(story["text"].to_list()).shape[1]
    with pytest.raises(VoicesError, match="only English"):
        encoder.encode(["Wann fährt die Fähre?"] * 40)
    with pytest.raises(VoicesError, match="learned on another model"):
        settings.build().encode(["Aye."])


def test_the_speaker_scatter_is_a_sum_over_pairs(story):
    x = np.random.default_rng(0).normal(size=(len(story), 4)).astype(np.float32)
    expected, chapters = np.zeros((4, 4)), (1, 2, 3, 4)
    for speaker in ("Tansy", "Mrs. Pell", "Captain Hale"):
        sets = [x[(story["speaker"] == speaker) & (story["chapter"] == c)] for c in chapters]
        pairs = list(permutations(sets, 2))
        weight = sum(len(a) * len(b) / (len(a) + 8) / (len(b) + 8) for a, b in pairs) + 10
        for a, b in pairs:
            product = np.outer(a.sum(0) / (len(a) + 8), b.sum(0) / (len(b) + 8))
            expected += product * sum(map(len, sets)) ** 0.25 / weight
        for chapter, own in zip(chapters, sets, strict=True):
            topic = x[story["character"] & (story["chapter"] == chapter)].mean(0)
            for a, b in permutations(own - topic, 2):
                expected += 0.4 * np.outer(a, b) / (len(own) + 8) ** 2
    np.testing.assert_allclose(speaker_scatter(story, x), expected, atol=1e-5)


@pytest.mark.hub
def test_the_shipped_model_hears_the_story(story):
    assert evaluate(story, load_encoder("voice"))["cq_auc"].min() > 0.75


def test_cached_states_spare_loading_the_backbone(encoder, shelf, monkeypatch):
    monkeypatch.setattr(PlainEncoder, "_build", lambda encoder: pytest.fail("loaded"))
    fresh = encoder.settings.build()
    assert encode_cached(fresh, texts_by_work(shelf)["w0"]).provenance["precision"] == "float32"
