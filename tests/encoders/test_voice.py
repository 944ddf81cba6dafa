import numpy as np
import polars as pl
import pytest
import transformers

from fictional_voices import VoicesError, evaluate, load_encoder
from fictional_voices.encoders.cache import encode_cached
from fictional_voices.encoders.transformer.plain import PlainEncoder
from fictional_voices.encoders.voice.backbone import deviations, reliability, tidy
from fictional_voices.encoders.voice.encoder import Voice
from fictional_voices.encoders.voice.training.discriminant import moments
from fictional_voices.encoders.voice.training.folds import read_folds, train
from fictional_voices.encoders.voice.weights import ALL, SHIPPED_VOICE, Weights
from fictional_voices.fiction.quote_table import texts_by_work

FOLD_OF = {f"w{n}": str(n % 3) for n in range(6)}


@pytest.fixture(scope="module")
def settings(checkpoints, tmp_path_factory):
    folder = tmp_path_factory.mktemp("backbone")
    config = checkpoints.config("roberta", num_hidden_layers=6)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    checkpoints.tokenizer.save_pretrained(folder)
    return Voice(model=str(folder), precision="float32")


@pytest.fixture(scope="module")
def corpus(story):
    """Six works: the story's lines, each time with their words in another order."""
    random = np.random.default_rng(0)
    return pl.concat(
        story.with_columns(
            work=pl.lit(work),
            text=pl.Series([" ".join(random.permutation(t.split())) for t in story["text"]]),
        )
        for work in FOLD_OF
    )


def trained(corpus, settings, path, ship=False):
    train(corpus, settings, FOLD_OF, ship).write(path)
    return settings.model_copy(update={"weights": str(path)}).build()


@pytest.mark.parametrize("ship", [False, True])
def test_shuffling_a_scored_works_labels_leaves_its_vectors_unchanged(
    corpus, settings, tmp_path, ship
):
    shuffled = pl.when(work="w0").then(pl.col("speaker").shuffle(0)).otherwise("speaker")
    a = trained(corpus, settings, tmp_path / "a", ship)
    b = trained(corpus.with_columns(speaker=shuffled), settings, tmp_path / "b", ship)
    texts = texts_by_work(corpus)
    np.testing.assert_array_equal(a.encode(texts["w0"]), b.encode(texts["w0"]))
    # Those labels did reach the other folds' models.
    assert not np.allclose(a.encode(texts["w1"]), b.encode(texts["w1"]), atol=1e-4)


def test_a_quotes_place_and_typography_do_not_reach_its_vector(corpus, settings, tmp_path):
    encoder, texts = trained(corpus, settings, tmp_path / "a"), texts_by_work(corpus)["w0"]
    straight = encoder.encode(texts)
    turned = encoder.encode([text.replace("'", "’") for text in texts[::-1]])[::-1]
    np.testing.assert_allclose(straight @ straight.T, turned @ turned.T, atol=1e-3)


def test_unseen_works_few_quotes_and_other_languages(corpus, settings, tmp_path, story):
    with pytest.raises(VoicesError, match="fold weights are for"):
        trained(corpus, settings, tmp_path / "a").encode(["Something else entirely."])
    encoder = trained(corpus, settings, tmp_path / "b", ship=True)
    alone, few = encoder.encode(["Aye, ma'am."]), encoder.encode(["Aye, ma'am.", "Oh!"])
    np.testing.assert_allclose(alone[0], few[0], atol=1e-4)  # on the shipped statistics
    assert alone.shape[1] == encoder.encode(story["text"].to_list()).shape[1]
    with pytest.raises(VoicesError, match="only English"):
        encoder.encode(["Wann fährt die Fähre?"] * 40)


def test_the_speaker_scatter_is_a_sum_over_pairs_of_different_chapters(story):
    texts = story["text"].to_list()
    states = np.random.default_rng(0).normal(size=(len(texts), 4)).astype(np.float32)
    centred = deviations(states, reliability(texts), states.mean(0), True)
    expected = np.zeros((4, 4))
    for speaker in ("Tansy", "Mrs. Pell", "Captain Hale"):
        sets = [
            centred[(story["speaker"] == speaker) & (story["chapter"] == c)] for c in (1, 2, 3, 4)
        ]
        pairs = [(a, b) for a in sets for b in sets if a is not b]
        weight = sum(len(a) * len(b) / (len(a) + 8) / (len(b) + 8) for a, b in pairs) + 10
        for a, b in pairs:
            product = np.outer(a.sum(0) / (len(a) + 8), b.sum(0) / (len(b) + 8))
            expected += product * sum(map(len, sets)) ** 0.25 / weight
    np.testing.assert_allclose(moments(story, texts, states).speaker, expected, atol=1e-6)


def test_the_shipped_file_never_gives_a_pdnc_novel_a_model_that_saw_its_labels(pdnc, shared, story):
    from fictional_voices import read_corpus

    weights, fold_of = Weights.read(SHIPPED_VOICE), read_folds()
    assert {w: weights.model_for(tidy(t)) for w, t in texts_by_work(pdnc).items()} == fold_of
    authors = {(author, fold_of[work]) for work, author in pdnc["work", "author"].unique().rows()}
    assert len(authors) == pdnc["author"].n_unique()
    others = read_corpus([shared / "samples" / name for name in ("tables", "booknlp", "plays")])
    chosen = {w: weights.model_for(tidy(t)) for w, t in texts_by_work(others).items()}
    assert {work: model for work, model in chosen.items() if model != ALL} == {
        "158_emma": fold_of["Emma"],
        "The Mysterious Affair at Styles": fold_of["TheMysteriousAffairAtStyles"],
    }
    assert SHIPPED_VOICE.stat().st_size < 10e6


@pytest.mark.hub
def test_the_shipped_model_hears_the_story(story):
    assert evaluate(story, load_encoder("voice"))["cq_auc"].min() > 0.75


def test_cached_states_spare_loading_the_backbone(corpus, settings, tmp_path, monkeypatch):
    encoder, texts = trained(corpus, settings, tmp_path / "a"), texts_by_work(corpus)["w0"]
    monkeypatch.setattr(PlainEncoder, "_build", lambda encoder: pytest.fail("loaded"))
    assert encode_cached(encoder, texts).provenance["precision"] == "float32"
