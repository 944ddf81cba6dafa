"""A sentence-transformers model, with its own prompt, pooling and dense layers."""

from functools import cached_property
from typing import Any, Literal

from fictional_voices.encoders.base import Progress
from fictional_voices.encoders.transformer.checkpoint import Checkpoint
from fictional_voices.encoders.transformer.inference.network import Network
from fictional_voices.encoders.transformer.pretrained import Pretrained, PretrainedEncoder
from fictional_voices.errors import VoicesError
from fictional_voices.vectors import Vectors, unit

_AFTER_TOKENS = {"Pooling", "Dense", "Normalize", "LayerNorm", "Dropout"}


class SentenceModel(Pretrained):
    family: Literal["sentence-transformers"] = "sentence-transformers"
    prompt: str | None = None  # the model's default prompt when null

    def build(self) -> "SentenceEncoder":
        return SentenceEncoder(self)


class SentenceEncoder(PretrainedEncoder[SentenceModel]):
    def __init__(self, settings: SentenceModel, checkpoint: Checkpoint | None = None) -> None:
        import torch

        super().__init__(settings, checkpoint)
        # The coarser weights of int8 on AVX2 move one of the paper's figures past the tolerance.
        if settings.precision == "auto" and not torch.cpu.get_capabilities().get("avx512_vnni"):
            self._choices = [choice for choice in self._choices if not choice.int8]

    @cached_property
    def _library(self) -> Any:
        from sentence_transformers import SentenceTransformer

        from fictional_voices.encoders.transformer import loading

        checkpoint = self.checkpoint
        if not (checkpoint.folder / "modules.json").exists():
            loading.load_model(checkpoint)  # a more particular complaint comes first
            raise VoicesError(
                f"{checkpoint.name} is not a sentence-transformers model (it has no "
                "modules.json): give it `family: transformers`"
            )
        first = checkpoint.read_json("modules.json")[0]
        has_transformer = first["type"].endswith(".Transformer")
        if has_transformer:
            loading.require_plain(checkpoint, first["path"])
        with loading.loading(checkpoint):
            library = SentenceTransformer(
                str(checkpoint.folder), device="cpu", trust_remote_code=False
            )
        if has_transformer:
            # The library fills a missing tensor with random numbers, and does not say which.
            if not loading.is_all_loaded(library[0].auto_model):
                loading.load_model(checkpoint, first["path"])
            loading.require_vocabulary(checkpoint, library.tokenizer)
            library.max_seq_length = self.settings.max_tokens
        return library.float().eval()

    @cached_property
    def _prompt(self) -> str:
        if self.settings.prompt is not None:
            return self.settings.prompt
        return self._library.prompts.get(self._library.default_prompt_name) or ""

    def _build(self) -> Network:
        import torch

        first, *rest = self._library
        prompt_length = first.preprocess(["a"], prompt=self._prompt).get("prompt_length", 0)
        after = torch.nn.Sequential(*rest).to(self._device)

        def pool(states: torch.Tensor) -> torch.Tensor:
            features = {
                "token_embeddings": states,
                "attention_mask": torch.ones_like(states[..., 0], dtype=torch.long),
                "prompt_length": prompt_length,
            }
            vectors: torch.Tensor = after(features)["sentence_embedding"]
            return vectors

        tokens = self.settings.max_tokens
        return Network(first.auto_model, first.tokenizer, tokens, pool, prompt=self._prompt)

    @cached_property
    def _runs_here(self) -> bool:
        """Static embeddings, chat templates, layer mixing: only the library knows these."""
        first, *rest = (type(module).__name__ for module in self._library)
        takes_plain_text = "message" not in self._library[0].modalities
        return first == "Transformer" and takes_plain_text and set(rest) <= _AFTER_TOKENS

    @property
    def _precision(self) -> str:
        return super()._precision if self._runs_here else "float32"

    def _encode(self, texts: list[str], progress: Progress) -> Vectors:
        if self._runs_here:
            return unit(self._run(texts, progress))
        return unit(self._library.encode(texts, prompt=self._prompt or None, device=self._device))
