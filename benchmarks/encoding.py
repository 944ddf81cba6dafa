"""Encoding beside its peers and beside the processor's matrix-product limit."""

import sys
import tempfile
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

import polars as pl
import torch
import transformers

from benchmarks import peers
from benchmarks.race import EXACT, OURS, race
from fictional_voices.encoders.transformer.inference.hardware import Hardware, hardware_choices
from fictional_voices.encoders.transformer.inference.linear import FloatLinear
from fictional_voices.encoders.transformer.sentence import SentenceModel
from fictional_voices.pipeline import paths

MODELS = ("all-mpnet-base-v2", "paraphrase-distilroberta-base-v1", "all-MiniLM-L6-v2")
ROUNDS = 3


def bare_products(model: str, tokens: int, hardware: Hardware) -> Callable[[], None]:
    """The model's linear layers alone, over as many tokens: the limit in that precision."""
    config = transformers.AutoConfig.from_pretrained(model)
    width, inner = config.hidden_size, config.intermediate_size
    products = [
        (
            FloatLinear(torch.randn(n, k), torch.zeros(n), hardware),
            torch.randn(1024, k).to(hardware.dtype),
        )
        for k, n in ((width, 3 * width), (width, width), (width, inner), (inner, width))
    ]

    def run() -> None:
        for _ in range(round(tokens * config.num_hidden_layers / 1024)):
            for linear, x in products:
                linear(x)

    return run


def compare(model: str, texts: list[str], file: Path) -> None:
    floating = hardware_choices("half")[0]
    peers.export(model, file)
    ways: dict[str, peers.Encode] = {EXACT: peers.sentence_transformers(model)}
    if floating.precision == "bfloat16":  # emulated elsewhere, and very slow
        ways["sentence-transformers, bfloat16"] = peers.sentence_transformers(model, torch.bfloat16)
    ways |= {
        "ONNX Runtime": peers.onnx_runtime(model, file),
        "ONNX Runtime, int8": peers.onnx_runtime(model, peers.quantised(file)),
        "OpenVINO": peers.openvino(model, file),
    }
    for name, precision in ((f"{OURS}, {floating.precision}", floating.precision), (OURS, "auto")):
        settings = SentenceModel.model_validate({"model": model, "precision": precision})
        ways[name] = settings.build().encode
    tokens = peers.count_tokens(model, texts)
    limit = {f"{floating.precision} matrix products alone": bare_products(model, tokens, floating)}
    race(model, {name: partial(way, texts) for name, way in ways.items()} | limit, tokens, ROUNDS)


def main(quotes: int = 600) -> None:
    warnings.simplefilter("ignore")
    texts = pl.read_parquet(paths.QUOTES)["text"].sample(quotes, seed=1).to_list()
    processor = torch.cpu.get_capabilities()["cpu_name"]
    print(f"{quotes} quotes; {processor}, {torch.get_num_threads()} threads")
    for model in MODELS:
        with tempfile.TemporaryDirectory() as folder:
            compare(f"sentence-transformers/{model}", texts, Path(folder) / "model.onnx")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
