"""A sentence-transformers model, with its own prompt, pooling and dense layers."""

from functools import cached_property
from typing import Any

import torch
from torch import Tensor

from fictional_voices.core.config import SentenceModel
from fictional_voices.core.errors import VoicesError
from fictional_voices.core.vectors import Vectors, unit
from fictional_voices.encoders.base import Progress
from fictional_voices.encoders.transformer.inference.network import Network
from fictional_voices.encoders.transformer.pretrained import PretrainedEncoder

_AFTER_TOKENS = {"Pooling", "Dense", "Normalize", "LayerNorm", "Dropout"}


class SentenceEncoder(PretrainedEncoder[SentenceModel]):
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
            # The library would fill a missing tensor with random numbers.
            loading.load_model(checkpoint, first["path"])
        with loading.loading(checkpoint):
            library = SentenceTransformer(
                str(checkpoint.folder), device="cpu", trust_remote_code=False
            )
        if has_transformer:
            loading.require_vocabulary(checkpoint, library.tokenizer)
            library.max_seq_length = self.settings.max_tokens
        return library.float().eval()

    @cached_property
    def _prompt(self) -> str:
        if self.settings.prompt is not None:
            return self.settings.prompt
        return self._library.prompts.get(self._library.default_prompt_name) or ""

    def _build(self) -> Network:
        first, *rest = self._library
        prompt_length = first.preprocess(["a"], prompt=self._prompt).get("prompt_length", 0)
        after = torch.nn.Sequential(*rest).to(self._device)

        def pool(states: Tensor) -> Tensor:
            features = {
                "token_embeddings": states,
                "attention_mask": torch.ones_like(states[..., 0], dtype=torch.long),
                "prompt_length": prompt_length,
            }
            vectors: Tensor = after(features)["sentence_embedding"]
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
