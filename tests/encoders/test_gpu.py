"""The CUDA path on a real GPU."""

import pytest
import torch
import transformers

from fictional_voices import VoicesError
from fictional_voices.encoders.transformer.luar import LuarModel
from fictional_voices.encoders.transformer.plain import PlainModel
from fictional_voices.encoders.transformer.sentence import SentenceModel
from tests.encoders.test_transformers import encode, library, reference, worst_cosine

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")


@pytest.mark.parametrize("kind", ["bert", "roberta", "xlm-roberta", "mpnet", "modernbert", "gpt2"])
def test_auto_is_half_precision_and_agrees_with_the_processor(checkpoints, texts, kind):
    path = checkpoints.plain(kind)
    encoder = PlainModel(model=str(path)).build()
    assert worst_cosine(encoder.encode(texts), reference(path, texts)) > 0.999
    assert encoder.provenance["precision"] == "float16"
    assert torch.cuda.memory_allocated() > 0


def test_dense_layers_and_luars_head(checkpoints, texts):
    path = checkpoints.sentence("bert", pooling="cls", dense=True)
    ours = encode(SentenceModel, texts, path, precision="auto")
    assert worst_cosine(ours, library(path, texts)) > 0.999
    luar = LuarModel(model=str(checkpoints.luar())).build()
    assert luar.pooling.alone(luar.encode(texts)).shape == (len(texts), 16)


@pytest.fixture
def spare_memory():
    def allow(megabytes):
        torch.cuda.empty_cache()
        allowed = torch.cuda.memory_reserved() + megabytes * 2**20
        torch.cuda.set_per_process_memory_fraction(allowed / torch.cuda.mem_get_info()[1])

    yield allow
    torch.cuda.set_per_process_memory_fraction(1.0)


def test_running_out_of_memory_changes_no_vector(checkpoints, texts, spare_memory):
    many = [f"{n} {text}" for n in range(300) for text in texts[:40]]
    encoder = PlainModel(model=str(checkpoints.plain("mpnet"))).build()
    roomy, failures = encoder.encode(many), torch.cuda.memory_stats()["num_ooms"]
    spare_memory(4)
    assert worst_cosine(encoder.encode(many), roomy) > 0.999
    assert torch.cuda.memory_stats()["num_ooms"] > failures


def test_a_model_that_does_not_fit_gets_a_message(checkpoints, tmp_path, spare_memory):
    config = checkpoints.config("bert", vocab_size=1_000_000)
    transformers.AutoModel.from_config(config).save_pretrained(tmp_path)
    checkpoints.tokenizer.save_pretrained(tmp_path)
    spare_memory(0)
    with pytest.raises(VoicesError, match="the GPU has no room"):
        PlainModel(model=str(tmp_path)).build().load()
