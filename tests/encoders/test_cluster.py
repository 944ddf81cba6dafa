import os
from contextlib import contextmanager

import numpy as np
import polars as pl
from distributed import LocalCluster

from fictional_voices import evaluate
from fictional_voices.encoders.corpus_encoding import encode_works
from fictional_voices.encoders.custom.encoder import PythonClass
from fictional_voices.encoders.transformer.plain import PlainModel

DIES_ONCE = """
import os, pathlib
from fictional_voices import load_encoder

class DiesOnce:
    def __init__(self, folder):
        self.folder = pathlib.Path(folder)

    def encode(self, texts):
        (self.folder / f"pid{os.getpid()}").touch()
        if texts[0].endswith("3") and (self.folder / "fuse").exists():
            (self.folder / "fuse").unlink()
            os.kill(os.getpid(), 9)
        return load_encoder("delta").encode(texts)
"""


@contextmanager
def on_a_cluster(monkeypatch):
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        worker_dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        monkeypatch.setenv("VOICES_SCHEDULER", cluster.scheduler_address)
        yield


def test_workers_give_a_transformers_own_vectors(checkpoints, texts, tmp_path, monkeypatch):
    monkeypatch.setenv("VOICES_CACHE", str(tmp_path))
    encoder = PlainModel(model=str(checkpoints.plain("mpnet")), precision="int8").build()
    works = {f"w{n}": texts[n::3] for n in range(3)}
    with on_a_cluster(monkeypatch):
        found = dict(encode_works(encoder, works))
    for work, quotes in works.items():
        np.testing.assert_allclose(found[work].vectors, encoder.encode(quotes), atol=1e-5)


def test_a_cluster_that_loses_a_worker_gives_the_same_results(story, tmp_path, monkeypatch):
    corpus = pl.concat(
        story.slice(n).with_columns(work=pl.lit(f"w{n}"), text=pl.col("text") + f" {n}")
        for n in range(7)
    )
    (tmp_path / "own.py").write_text(DIES_ONCE)
    (tmp_path / "fuse").touch()
    target, options = f"{tmp_path}/own.py:DiesOnce", {"folder": str(tmp_path)}
    encoder = PythonClass(target=target, options=options).build()
    expected = evaluate(corpus, "delta")
    with on_a_cluster(monkeypatch):
        found = evaluate(corpus, encoder)
    assert found.equals(expected)
    assert not (tmp_path / "fuse").exists()
    assert not (tmp_path / f"pid{os.getpid()}").exists()
