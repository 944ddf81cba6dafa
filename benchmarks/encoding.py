"""Encoding beside its peers and beside the processor's matrix-product limit."""

import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

import polars as pl
import torch
import transformers

from benchmarks import peers
from benchmarks.tables import header, row
from fictional_voices import load_encoder
from fictional_voices.core import paths
from fictional_voices.core.vectors import unit
from fictional_voices.encoders.transformer.hardware import choose_hardware
from fictional_voices.encoders.transformer.linear import Linear

MODELS = ("all-mpnet-base-v2", "paraphrase-distilroberta-base-v1", "all-MiniLM-L6-v2")
ROUNDS = 2


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def bare_products(model: str, tokens: int) -> Callable[[], object]:
    """The model's linear layers alone, over as many tokens: nothing can be faster."""
    config, hardware = transformers.AutoConfig.from_pretrained(model), choose_hardware()
    width, inner = config.hidden_size, config.intermediate_size
    products = [
        (
            Linear(torch.randn(n, k), torch.zeros(n), hardware),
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
    peers.export(model, file)
    tokenizer = transformers.AutoTokenizer.from_pretrained(model)
    tokens = sum(map(len, tokenizer(texts, truncation=True, max_length=peers.MAX_TOKENS).input_ids))
    ways: dict[str, peers.Encode] = {
        "sentence-transformers, defaults": peers.sentence_transformers(model),
        "sentence-transformers, bfloat16": peers.sentence_transformers(model, torch.bfloat16),
        "ONNX Runtime": peers.onnx_runtime(model, file),
        "OpenVINO": peers.openvino(model, file),
        "fictional-voices": load_encoder(model).encode,
    }
    if choose_hardware().precision == "float32":
        del ways["sentence-transformers, bfloat16"]  # emulated, and very slow
    # The first pass warms each one up; the timed ones take turns, so drift hits all alike.
    vectors = {name: unit(encode(texts)) for name, encode in ways.items()}
    jobs: dict[str, Callable[[], object]] = {
        n: partial(encode, texts) for n, encode in ways.items()
    }
    jobs["matrix products alone"] = bare_products(model, tokens)
    rounds = [{name: seconds(job) for name, job in jobs.items()} for _ in range(ROUNDS)]
    best = {name: min(times[name] for times in rounds) for name in jobs}

    header(model, "Tokens a second", "Our rate over it", "Lowest cosine to float32")
    exact = vectors["sentence-transformers, defaults"]
    for name, taken in best.items():
        cosine = f"{(vectors[name] * exact).sum(axis=1).min():.4f}" if name in vectors else ""
        row(name, f"{tokens / taken:,.0f}", f"{taken / best['fictional-voices']:.2f}", cosine)


def main(quotes: int = 600) -> None:
    warnings.simplefilter("ignore")
    texts = pl.read_parquet(paths.QUOTES)["text"].sample(quotes, seed=1).to_list()
    processor = torch.cpu.get_capabilities()["cpu_name"]
    print(f"{quotes} quotes; {processor}, {torch.get_num_threads()} threads, {choose_hardware()}")
    for model in MODELS:
        with tempfile.TemporaryDirectory() as folder:
            compare(f"sentence-transformers/{model}", texts, Path(folder) / "model.onnx")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
