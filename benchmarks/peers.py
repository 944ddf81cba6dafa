"""Other ways to get the same vectors: token means of the last layer, cut at 64 tokens."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from sentence_transformers import SentenceTransformer

Encode = Callable[[list[str]], Any]
MAX_TOKENS = 64


def count_tokens(model: str, texts: list[str]) -> int:
    tokenizer = transformers.AutoTokenizer.from_pretrained(model)
    return sum(map(len, tokenizer(texts, truncation=True, max_length=MAX_TOKENS).input_ids))


def sentence_transformers(
    model: str, dtype: torch.dtype = torch.float32, device: str = "cpu", batch: int = 32
) -> Encode:
    library = SentenceTransformer(model, device=device).to(dtype)
    library.max_seq_length = MAX_TOKENS
    return lambda texts: (
        library.encode(texts, batch_size=batch, convert_to_tensor=True).float().cpu().numpy()
    )


class _States(torch.nn.Module):
    def __init__(self, model: str) -> None:
        super().__init__()
        self.model = transformers.AutoModel.from_pretrained(model, attn_implementation="eager")

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> Any:
        return self.model(input_ids=ids, attention_mask=mask).last_hidden_state


def export(model: str, file: Path) -> None:
    ids = torch.full((2, 8), 5)
    mask = torch.tensor([[1] * 8, [1] * 5 + [0] * 3])
    axes = {name: {0: "quotes", 1: "tokens"} for name in ("ids", "mask", "states")}
    names: Any = {"input_names": ["ids", "mask"], "output_names": ["states"]}
    torch.onnx.export(
        _States(model).eval(), (ids, mask), file, dynamic_axes=axes, dynamo=False, **names
    )


def quantised(file: Path) -> Path:
    from onnxruntime.quantization import quantize_dynamic

    quantize_dynamic(file, rounded := file.with_stem("int8"), ["MatMul"], per_channel=True)
    return rounded


def onnx_runtime(model: str, file: Path) -> Encode:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    session = onnxruntime.InferenceSession(file, providers=["CPUExecutionProvider"])
    return _batched(model, lambda inputs: session.run(None, inputs)[0])


def openvino(model: str, file: Path) -> Encode:
    sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]  # or importing reports home
    import openvino

    compiled = openvino.Core().compile_model(file, "CPU")
    return _batched(model, lambda inputs: compiled(inputs)[0])


def _batched(model: str, run: Callable[[dict[str, Any]], Any]) -> Encode:
    """Batches of 32, sorted by their tokens so that the peer pads as little as it can."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(model)

    def encode(texts: list[str]) -> Any:
        ids = tokenizer(texts, truncation=True, max_length=MAX_TOKENS)["input_ids"]
        order, sums = np.argsort([len(tokens) for tokens in ids]), []
        for start in range(0, len(order), 32):
            batch = {"input_ids": [ids[i] for i in order[start : start + 32]]}
            padded = tokenizer.pad(batch, return_tensors="np")
            mask = padded["attention_mask"]
            states = run({"ids": padded["input_ids"], "mask": mask})
            sums.append(np.einsum("qtd,qt->qd", states, mask.astype(np.float32)))
        return np.concatenate(sums)[np.argsort(order)]

    return encode
