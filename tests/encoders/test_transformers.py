"""Every family against the plain library call."""

import json
import shutil

import numpy as np
import pytest
import torch
import transformers
from safetensors.torch import load_file, save_file
from sentence_transformers import SentenceTransformer

from fictional_voices import VoicesError, load_encoder
from fictional_voices.encoders.transformer.inference import linear, packed
from fictional_voices.encoders.transformer.luar import LuarModel
from fictional_voices.encoders.transformer.plain import PlainModel
from fictional_voices.encoders.transformer.sentence import SentenceModel
from fictional_voices.experiments.scoring.spaces import make_space
from fictional_voices.vectors import unit


def encode(settings, texts, model, **options):
    return settings(model=str(model), **{"precision": "float32"} | options).build().encode(texts)


def one_by_one(model, tokenizer, texts, layer=-1):
    with torch.no_grad():
        for text in texts:
            ids = tokenizer(text, truncation=True, max_length=64, return_tensors="pt")
            out = model(**ids, output_hidden_states=True)
            yield (out.last_hidden_state if layer == -1 else out.hidden_states[layer])[0].numpy()


def reference(path, texts, layer=-1, pool=lambda states: states.mean(0), **options):
    model = transformers.AutoModel.from_pretrained(path, dtype=torch.float32, **options)
    tokenizer = transformers.AutoTokenizer.from_pretrained(path, **options)
    return unit(np.stack([pool(s) for s in one_by_one(model, tokenizer, texts, layer)]))


def library(path, texts, **options):
    model = SentenceTransformer(str(path), device="cpu", **options)
    model.max_seq_length = 64
    return unit(model.encode(texts))


def worst_cosine(a, b):
    return (unit(a) * unit(b)).sum(axis=1).min()


@pytest.mark.parametrize("kind", ["bert", "roberta", "xlm-roberta", "mpnet", "modernbert", "gpt2"])
@pytest.mark.parametrize("layer", [-1, 0, 2])
def test_plain_models_agree_with_transformers(checkpoints, texts, kind, layer):
    path = checkpoints.plain(kind)
    ours = encode(PlainModel, texts, path, layer=layer)
    np.testing.assert_allclose(ours, reference(path, texts, layer), atol=2e-4)


def test_the_path_without_onednn_agrees(checkpoints, texts, monkeypatch):
    monkeypatch.setattr(linear, "_onednn_serves", lambda hardware: False)
    path = checkpoints.plain("mpnet")
    np.testing.assert_allclose(encode(PlainModel, texts, path), reference(path, texts), atol=2e-4)


def test_a_classifier_gives_its_first_token_state_as_emotions_does(checkpoints, texts):
    path = checkpoints.plain("roberta", transformers.AutoModelForSequenceClassification)
    ours = encode(PlainModel, texts, path, pooling="first")
    np.testing.assert_allclose(ours, reference(path, texts, pool=lambda s: s[0]), atol=2e-4)


@pytest.mark.parametrize(
    "options",
    [
        {"kind": "mpnet"},
        {"kind": "roberta", "safetensors": False},  # the layout of stel
        {"kind": "bert", "pooling": "cls", "dense": True},
        {"kind": "roberta", "prompt": "query: "},
        {"kind": "modernbert", "pooling": "max"},
    ],
)
def test_sentence_models_agree_with_their_library(checkpoints, texts, options):
    path = checkpoints.sentence(**options)
    np.testing.assert_allclose(encode(SentenceModel, texts, path), library(path, texts), atol=2e-4)


@pytest.mark.hub
@pytest.mark.parametrize(
    "model",
    [
        "sentence-transformers/all-mpnet-base-v2",
        "sentence-transformers/all-MiniLM-L6-v2",
        "sentence-transformers/paraphrase-distilroberta-base-v1",
        "FacebookAI/roberta-base",
        "answerdotai/ModernBERT-base",
    ],
)
def test_real_weights_agree(model, texts):
    texts = texts[28:]
    if model.startswith("sentence"):
        assert worst_cosine(encode(SentenceModel, texts, model), library(model, texts)) > 0.9999
    else:
        assert worst_cosine(encode(PlainModel, texts, model), reference(model, texts)) > 0.9999


@pytest.mark.parametrize("size", [1, 2, 20, 1000])
def test_luar_sets_follow_the_formula(checkpoints, texts, size):
    encoder = LuarModel(model=str(checkpoints.luar()), precision="float32").build()
    space = make_space(encoder.encode(texts), encoder.pooling)
    rows = np.random.default_rng(size).integers(len(texts), size=size)

    backbone = transformers.AutoModel.from_pretrained(checkpoints.plain("roberta"))
    states = np.stack([s.mean(0) for s in one_by_one(backbone, checkpoints.tokenizer, texts)])
    x, head = (
        torch.tensor(states[rows]).double(),
        load_file(checkpoints.luar() / "model.safetensors"),
    )
    attended = torch.softmax(x @ x.T / 32**0.5, dim=1) @ x
    expected = head["linear.weight"].double() @ attended.amax(0) + head["linear.bias"]
    np.testing.assert_allclose(space.pool([rows])[0], expected, atol=1e-3)
    np.testing.assert_allclose(space.pool_equal(rows[None])[0], expected, atol=1e-3)
    if size == 1:
        np.testing.assert_allclose(space.quotes[rows[0]], unit(expected.numpy()), atol=1e-3)


def test_a_folder_is_recognised_by_its_files(checkpoints):
    folders = (checkpoints.luar(), checkpoints.sentence("mpnet"), checkpoints.plain("bert"))
    families = [load_encoder(folder).provenance["family"] for folder in folders]
    assert families == ["luar", "sentence-transformers", "transformers"]


def test_no_padding_and_no_repeat_goes_through_the_model(checkpoints, texts, monkeypatch):
    seen, run = [], packed.PackedModel.__call__

    def watch(model, groups):
        seen.extend(tuple(row) for group in groups for row in group.tolist())
        return run(model, groups)

    monkeypatch.setattr(packed.PackedModel, "__call__", watch)
    encode(PlainModel, texts * 3, checkpoints.plain("roberta"))
    ids = checkpoints.tokenizer(texts, truncation=True, max_length=64).input_ids
    assert sorted(seen) == sorted(set(map(tuple, ids)))


def test_batches_shrink_until_they_fit_in_memory(checkpoints, texts, monkeypatch):
    path, run = checkpoints.plain("roberta"), packed.PackedModel.__call__

    def small_device(model, groups):
        if sum(group.numel() for group in groups) > 100:
            raise torch.OutOfMemoryError
        return run(model, groups)

    monkeypatch.setattr(packed.PackedModel, "__call__", small_device)
    np.testing.assert_allclose(encode(PlainModel, texts, path), reference(path, texts), atol=2e-4)


def without_a_tensor(path):
    tensors = load_file(path / "model.safetensors")
    del tensors[next(name for name in tensors if "layer.1.output.dense.weight" in name)]
    save_file(tensors, path / "model.safetensors", {"format": "pt"})


def with_an_extra_tensor(path):
    tensors = load_file(path / "model.safetensors")
    save_file(tensors | {"attention.weight": torch.ones(1)}, path / "model.safetensors")


def configured(**changes):
    def change(path):
        config = json.loads((path / "config.json").read_text())
        (path / "config.json").write_text(json.dumps(config | changes))

    return change


def with_code_in_its_weights(path):
    (path / "model.safetensors").unlink()
    torch.save({"weight": shutil.which}, path / "pytorch_model.bin")


@pytest.mark.parametrize(
    ("settings", "spoil", "message"),
    [
        (PlainModel, without_a_tensor, "lacks the tensor encoder.layer.1.output.dense.weight"),
        (SentenceModel, without_a_tensor, "lacks the tensor"),
        (LuarModel, without_a_tensor, "lacks the tensor transformer.encoder.layer.1"),
        (LuarModel, with_an_extra_tensor, "attention.weight"),
        (LuarModel, configured(use_memory_efficient_attention=True), "different pooling"),
        (PlainModel, configured(auto_map={"AutoModel": "own.Model"}), "needs code"),
        (SentenceModel, configured(auto_map={"AutoModel": "own.Model"}), "needs code"),
        (PlainModel, with_code_in_its_weights, "not plain tensors"),
        (PlainModel, lambda p: (p / "model.safetensors").write_bytes(b"cut"), "cannot load"),
        (PlainModel, lambda p: [f.unlink() for f in p.glob("tokenizer*")], "tokenizer"),
    ],
)
def test_a_bad_checkpoint_is_refused_by_name(checkpoints, tmp_path, settings, spoil, message):
    source = {
        PlainModel: checkpoints.plain("roberta"),
        SentenceModel: checkpoints.sentence("mpnet"),
        LuarModel: checkpoints.luar(),
    }[settings]
    spoil(shutil.copytree(source, tmp_path / "model"))
    with pytest.raises(VoicesError, match=message):
        settings(model=str(tmp_path / "model")).build().load()


def test_an_unknown_model_is_named(monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(VoicesError, match="nobody/nothing is not a folder here"):
        load_encoder("nobody/nothing")
    with pytest.raises(VoicesError, match="did you mean 'semantics'"):
        load_encoder("semantic")


def test_a_model_is_hashed_once_and_opened_once(checkpoints, monkeypatch):
    from fictional_voices.encoders.transformer import checkpoint, loading

    path, hashed = checkpoints.sentence("mpnet"), []
    monkeypatch.setattr(checkpoint, "content_digest", hashed.append)
    monkeypatch.setattr(loading, "load_model", lambda *arguments: pytest.fail("opened again"))
    load_encoder(path).load()
    assert hashed == [path]
