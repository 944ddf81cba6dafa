"""8-bit and half-precision products against float32, and how `auto` chooses among them."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from torch.nn import functional

from fictional_voices import VoicesError
from fictional_voices.encoders.cache import encode_cached
from fictional_voices.encoders.transformer.inference import hardware, int8, precision, products
from fictional_voices.encoders.transformer.inference.hardware import Hardware
from fictional_voices.encoders.transformer.plain import PlainEncoder, PlainModel
from fictional_voices.encoders.transformer.sentence import SentenceModel
from tests.encoders.test_transformers import encode, reference, worst_cosine


def fitted(weight, bias):
    layer = int8.Int8Linear(weight, bias)
    layer(torch.randn(200, weight.shape[1], generator=torch.Generator().manual_seed(0)))
    return layer


def relative_error(found, exact):
    return ((found - exact).norm(dim=1) / exact.norm(dim=1)).max()


@pytest.mark.parametrize("width", [3, 30, 64, 384, 1000])
def test_an_int8_layer_is_within_its_rounding_of_the_exact_one(width):
    torch.manual_seed(width)
    weight, bias = torch.randn(200, width) / width**0.5, torch.randn(200)
    x = torch.randn(9, width) * torch.logspace(0, 4, 9)[:, None]  # each token has its own scale
    layer, exact = fitted(weight, 0 * bias), functional.linear(x, weight)
    assert relative_error(layer(x), exact) < 0.02
    layer, residual = fitted(weight, bias), torch.randn(9, 200)
    assert relative_error(layer.plus(x, residual), exact + bias + residual) < 0.02


@pytest.mark.parametrize("width", [3, 64, 769])
def test_the_product_is_exact_at_the_largest_weights_that_it_allows(width):
    """Without VNNI, sums of two neighbours are kept in 16 bits, which 255 * 127 * 2 overflows."""
    random = np.random.default_rng(width)
    weight = np.vstack(
        [random.uniform(-127, 127, (40, width)), np.full((2, width), [[127], [-127]])]
    )
    tops = products.weight_tops(weight.round().astype(np.int8))
    weight = (weight * tops[:, None] / 127).round().astype(np.int8)
    rows = random.choice([-127, 127, 0], (30, width), p=[0.2, 0.7, 0.1]).astype(np.int8)
    exact = rows.astype(np.int64) @ weight.T
    np.testing.assert_array_equal(products.product_with(weight)(rows), exact)
    assert tops.min() >= 63


def test_a_huge_channel_that_the_sample_lacked_does_not_drown_the_others():
    torch.manual_seed(0)
    weight, x = torch.randn(100, 768), torch.randn(20, 768)
    weight[:, 5], x[:, 5] = 0.3, 100
    step = x.abs().amax(1, keepdim=True) / 127
    unrotated = relative_error((x / step).round() * step @ weight.T, x @ weight.T)
    rotated = relative_error(fitted(weight, torch.zeros(100))(x), x @ weight.T)
    assert rotated < unrotated / 2


def test_a_large_mean_or_spread_in_the_sample_costs_no_accuracy():
    torch.manual_seed(0)
    weight, x = torch.randn(100, 768), torch.randn(400, 768)
    x[:, 5] += 1000
    x[:, 9] *= 100
    weight[:, 5], weight[:, 9] = 0, weight[:, 9] / 100
    layer = int8.Int8Linear(weight, torch.zeros(100))
    layer(x[:200])
    assert relative_error(layer(x[200:]), x[200:] @ weight.T) < 0.02


def test_gelu_a_row_of_zeros_and_nan():
    inputs = torch.cat([torch.linspace(-8, 8, 4001), torch.tensor([-1e4, 1e4])])
    layer = int8.Int8Linear(torch.ones(len(inputs), 8), inputs)
    found = layer(torch.zeros(1, 8), gelu=True)[0]
    np.testing.assert_allclose(found, functional.gelu(inputs), atol=1e-4)
    assert layer(torch.tensor([[1.0] * 7 + [torch.nan]])).isnan().all()


@pytest.mark.parametrize("chosen", ["int8", "bfloat16", "float16"])
@pytest.mark.parametrize("kind", ["mpnet", "roberta"])
def test_a_reduced_precision_is_close(checkpoints, texts, kind, chosen):
    path = checkpoints.plain(kind)
    ours = encode(PlainModel, texts, path, precision=chosen)
    assert worst_cosine(ours, reference(path, texts)) > 0.97


def test_in_int8_a_vector_depends_on_neither_its_neighbours_nor_the_cores(checkpoints, texts):
    encoder = PlainModel(model=str(checkpoints.plain("mpnet")), precision="int8").build()
    cores, together = torch.get_num_threads(), encoder.encode(texts)
    assert torch.get_num_threads() == cores
    alone = np.concatenate([encoder.encode([text]) for text in texts])
    np.testing.assert_allclose(alone, together, atol=1e-5)


@pytest.fixture
def auto(monkeypatch, checkpoints):
    """On a processor that has every precision, with a bar that these random models can meet."""
    choices = [Hardware("cpu", name) for name in ("int8", "bfloat16", "float32")]
    monkeypatch.setattr(hardware, "hardware_choices", lambda asked: choices)
    monkeypatch.setattr(precision, "LEAST_COSINE", 0.9)
    return lambda kind: PlainModel(model=str(checkpoints.plain(kind))).build()


def test_auto_takes_the_fastest_precision_that_the_model_can_run_in(auto):
    assert auto("roberta").provenance["precision"] == "int8"
    assert auto("modernbert").provenance["precision"] == "bfloat16"


@pytest.mark.parametrize("spoil", [torch.randn_like, lambda y: y * torch.nan])
def test_auto_passes_over_a_precision_that_spoils_the_vectors(auto, monkeypatch, texts, spoil):
    plus = int8.Int8Linear.plus
    monkeypatch.setattr(int8.Int8Linear, "plus", lambda *arguments: spoil(plus(*arguments)))
    assert auto("roberta").provenance["precision"] == "bfloat16"
    monkeypatch.setattr(precision, "LEAST_COSINE", 1.1)
    encoder = auto("roberta")
    assert encoder.provenance["precision"] == "float32"
    exact = reference(encoder.checkpoint.folder, texts)
    np.testing.assert_allclose(encoder.encode(texts), exact, atol=2e-4)


def test_agreement_sees_through_vectors_that_all_point_one_way():
    exact = (100 + np.random.default_rng(0).normal(size=(8, 64))).astype(np.float32)
    assert precision.agreement(exact + 1e-3, exact) > precision.LEAST_COSINE
    for wrong in (exact[::-1], np.ones_like(exact)):
        assert worst_cosine(wrong, exact) > precision.LEAST_COSINE
        assert precision.agreement(wrong, exact) < 0.5


@pytest.mark.parametrize(("vnni", "chosen"), [(True, "int8"), (False, "bfloat16")])
def test_a_sentence_model_takes_int8_with_vnni_whatever_its_prompt(
    auto, checkpoints, monkeypatch, vnni, chosen
):
    model, prompt = str(checkpoints.sentence("roberta")), "Represent this line of talk: " * 2
    with monkeypatch.context() as patch:
        patch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_vnni": vnni})
        encoder = SentenceModel(model=model, prompt=prompt).build()
    assert encoder.provenance["precision"] == chosen


def test_a_callers_autocast_and_other_threads_are_left_alone(auto, texts):
    seen, cores = set(), torch.get_num_threads()

    def look(fraction):
        with ThreadPoolExecutor(1) as new_thread:
            seen.add(new_thread.submit(torch.get_num_threads).result())

    with torch.autocast("cpu"):
        inside = auto("bert").encode(texts, look)
    np.testing.assert_array_equal(inside, auto("bert").encode(texts))
    assert seen == {cores}


def test_a_cached_work_keeps_its_precision_and_loads_no_model(auto, monkeypatch, texts):
    encode_cached(auto("bert"), texts)
    monkeypatch.setattr(PlainEncoder, "_build", lambda encoder: pytest.fail("loaded"))
    assert encode_cached(auto("bert"), texts).provenance["precision"] == "int8"


def test_int8_is_refused_for_an_architecture_that_cannot_run_in_it(checkpoints):
    with pytest.raises(VoicesError, match="set precision to auto"):
        encode(PlainModel, ["Aye."], checkpoints.plain("gpt2"), precision="int8")


@pytest.mark.hub
@pytest.mark.parametrize(
    "model", ["all-mpnet-base-v2", "all-MiniLM-L6-v2", "paraphrase-distilroberta-base-v1"]
)
def test_real_weights_keep_their_vectors_in_int8(model, texts):
    exact, rounded = (
        encode(SentenceModel, texts, f"sentence-transformers/{model}", precision=name)
        for name in ("float32", "int8")
    )
    assert (exact * rounded).sum(axis=1).mean() > 0.999
