"""Real kills and real races, on the encode stage."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

from fictional_voices.pipeline.defaults import DEMO_STORY

SLOW = """
import os, pathlib, time
from fictional_voices import load_encoder

class Slow:
    def encode(self, texts):
        with open("asked", "a") as log:
            print(len(texts), file=log)
        while len(texts) < 85 and pathlib.Path("hold").exists():
            time.sleep(0.05)
        return load_encoder("delta").encode(texts)
"""


@pytest.fixture
def slow(study, tmp_path, monkeypatch):
    monkeypatch.setenv("VOICES_CACHE", str(tmp_path / "cache"))
    (study.folder / "custom/slow.py").write_text(SLOW)
    lines = DEMO_STORY.read_text().splitlines(keepends=True)
    (study.folder / "corpus/the_sequel.csv").write_text("".join(lines[:81]))
    slow = {"family": "python", "target": "custom/slow.py:Slow"}
    study.set(
        {
            "encoders.slow": slow,
            "run.encoders": ["slow", "delta"],
            "run.experiments": ["chapterwise"],
        }
    )
    (study.folder / "hold").touch()
    return study


def asked(study):
    log = study.folder / "asked"
    return log.read_text().split() if log.exists() else []


def held(study, *command):
    """Start a command, and wait until it is in the middle of the second work."""
    before, deadline = asked(study).count("80"), time.monotonic() + 120
    process = subprocess.Popen(command, cwd=study.folder, start_new_session=True)
    while asked(study).count("80") == before:
        assert process.poll() is None and time.monotonic() < deadline
        time.sleep(0.05)
    return process


def assert_right(study):
    study.repro("score")
    ours, plain = (
        json.loads((study.folder / f"metrics/chapterwise/{e}.json").read_text())
        for e in ("slow", "delta")
    )
    assert ours == plain


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_a_killed_run_resumes_and_a_damaged_shard_is_rebuilt(slow):
    process = held(slow, "dvc", "repro", "encode@slow")
    assert "lock" in slow.run("dvc", "repro", "encode@slow", code=255)  # a second run is kept out
    os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    (slow.folder / "hold").unlink()
    assert_right(slow)
    assert asked(slow) == ["89", "80", "80"]

    shard = slow.folder / "data/vectors/slow/the_ferry.parquet"
    shard.write_bytes(shard.read_bytes()[:-50])
    assert "damaged" in slow.run("voices", "stage", "score", "slow", "chapterwise", code=2)
    assert_right(slow)


def test_two_runs_that_share_a_cache_both_end_right(slow):
    slow.repro("normalise")
    both = [held(slow, "voices", "stage", "encode", "slow") for _ in range(2)]
    (slow.folder / "hold").unlink()
    assert [process.wait() for process in both] == [0, 0]
    assert_right(slow)
