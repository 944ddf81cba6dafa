"""LUAR and its descendants, loaded from their tensors with none of their hub code.

LUAR's attention over a set of quotes has no weights of its own, so each quote passes
through the transformer once and the sets are pooled at scoring time.
"""

from functools import cached_property
from typing import Any, Literal

from fictional_voices.encoders.base import Progress
from fictional_voices.encoders.transformer.inference.network import POOLS, Network
from fictional_voices.encoders.transformer.pretrained import Pretrained, PretrainedEncoder
from fictional_voices.errors import VoicesError
from fictional_voices.vectors import Pooling, Vectors

# paraphrase-distilroberta-base-v1, where it differs from RobertaConfig's defaults
_BACKBONE = {
    "model_type": "roberta",
    "vocab_size": 50265,
    "num_hidden_layers": 6,
    "max_position_embeddings": 514,
    "type_vocab_size": 1,
    "layer_norm_eps": 1e-5,
}
_OPTIONAL = ("transformer.pooler.", "transformer.embeddings.position_ids")


class LuarModel(Pretrained):
    family: Literal["luar"] = "luar"

    def build(self) -> "LuarEncoder":
        return LuarEncoder(self)


class LuarEncoder(PretrainedEncoder[LuarModel]):
    @cached_property
    def _modules(self) -> Any:
        import torch
        import transformers

        from fictional_voices.encoders.transformer.loading import loading, refuse

        checkpoint, config = self.checkpoint, self._config()
        with loading(checkpoint):
            backbone = transformers.AutoConfig.for_model(
                **{"model_type": "roberta", **(config.get("backbone_config") or _BACKBONE)}
            )
            transformer = transformers.AutoModel.from_config(
                backbone, dtype=torch.float32, trust_remote_code=False
            )
            linear = torch.nn.Linear(backbone.hidden_size, config["embedding_size"])
            network = torch.nn.ModuleDict({"transformer": transformer, "linear": linear})
            tensors = self._tensors()
        shapes = {name: tensor.shape for name, tensor in network.state_dict().items()}
        expected, found = (
            {n for n in names if not n.startswith(_OPTIONAL)} for names in (shapes, tensors)
        )
        refuse(checkpoint, "lacks", expected - found)
        refuse(checkpoint, "is not plain LUAR: it has", found - expected)
        refuse(
            checkpoint,
            "has the wrong shape for",
            (n for n in found if tensors[n].shape != shapes[n]),
        )
        network.load_state_dict({name: tensors[name] for name in found}, strict=False)
        return network

    def _config(self) -> dict[str, Any]:
        config: dict[str, Any] = self.checkpoint.read_json("config.json")
        if config.get("model_type") != "LUAR":
            raise VoicesError(f"{self.checkpoint.name} is not a LUAR checkpoint")
        if config.get("use_memory_efficient_attention"):
            raise VoicesError(
                f"{self.checkpoint.name} sets use_memory_efficient_attention, which is a "
                "different pooling function and is not supported"
            )
        return config

    def _tensors(self) -> dict[str, Any]:
        import torch
        from safetensors.torch import load_file

        folder = self.checkpoint.folder
        if (folder / "model.safetensors").exists():
            return load_file(folder / "model.safetensors")
        return dict(torch.load(folder / "pytorch_model.bin", "cpu", weights_only=True))

    def _build(self) -> Network:
        from fictional_voices.encoders.transformer.loading import load_tokenizer

        model = self._modules.transformer
        tokenizer = load_tokenizer(self.checkpoint, model.config)
        return Network(model, tokenizer, self.settings.max_tokens, POOLS["mean"])

    def _encode(self, texts: list[str], progress: Progress) -> Vectors:
        return self._run(texts, progress)

    @property
    def pooling(self) -> Pooling:
        head = self._modules.linear
        return Pooling("attention", head.weight.detach().numpy(), head.bias.detach().numpy())
