import errno
import os
from pathlib import Path

import numpy as np
import pytest

from fictional_voices import VoicesError
from fictional_voices.encoders.base import Encoder
from fictional_voices.encoders.cache import encode_cached
from fictional_voices.encoders.corpus_encoding import encode_works
from fictional_voices.storage.shards import read_shard, write_shard

WORKS = {"a": ["one", "three"], "b": ["fourteen"], "c": ["x", "yy", "zzz"]}


class Lengths(Encoder):
    def __init__(self, dies_on=None, scale=1):
        self.dies_on, self.scale, self.asked = dies_on, scale, []

    def _encode(self, texts, progress):
        if self.dies_on in texts:
            raise KeyboardInterrupt
        self.asked.append(texts)
        return np.array([[self.scale * len(text), 1] for text in texts])

    @property
    def provenance(self):
        return {"scale": self.scale}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICES_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_killed_run_resumes_at_the_first_unfinished_work():
    with pytest.raises(KeyboardInterrupt):
        dict(encode_works(Lengths(dies_on="fourteen"), WORKS))
    encoder = Lengths()
    shards = dict(encode_works(encoder, WORKS))
    assert encoder.asked == [WORKS["b"], WORKS["c"]]
    assert shards["a"].vectors.tolist() == [[3, 1], [5, 1]]


def test_only_an_edited_work_or_another_setting_is_encoded_again():
    dict(encode_works(Lengths(), WORKS))
    same, other = Lengths(), Lengths(scale=2)
    dict(encode_works(same, WORKS | {"b": ["edited"]}))
    dict(encode_works(other, WORKS))
    assert (same.asked, len(other.asked)) == ([["edited"]], 3)


def test_no_damage_to_a_cached_shard_gives_wrong_vectors(cache):
    right = encode_cached(Lengths(), WORKS["c"])
    (file,) = cache.glob("*.parquet")
    whole = file.read_bytes()
    flipped = (whole[:i] + bytes([whole[i] ^ 4]) + whole[i + 1 :] for i in range(0, len(whole), 3))
    for damaged in (b"", whole[: len(whole) // 2], *flipped):
        file.write_bytes(damaged)
        found = encode_cached(Lengths(), WORKS["c"])
        assert found.vectors.tolist() == right.vectors.tolist()
        assert found.provenance == right.provenance


def test_a_shard_of_other_quotes_is_refused(tmp_path):
    write_shard(tmp_path / "a.parquet", ["one"], np.ones((1, 2)), {})
    with pytest.raises(VoicesError, match="other quotes"):
        read_shard(tmp_path / "a.parquet", ["two"])


def test_a_full_disk_leaves_no_shard_and_says_so(cache, monkeypatch):
    write = Path.write_bytes

    def half(path, data):
        write(path, data[:10])
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", half)
        with pytest.raises(VoicesError, match="No space left"):
            encode_cached(Lengths(), WORKS["a"])
    assert list(cache.iterdir()) == []
    assert encode_cached(Lengths(), WORKS["a"]).vectors.tolist() == [[3, 1], [5, 1]]


def test_a_full_cache_drops_what_was_used_longest_ago(cache, monkeypatch):
    encoder = Lengths()

    def encode(*words):
        encoder.asked.clear()
        for word in words:
            encode_cached(encoder, [word])
            for file in cache.iterdir():  # so that no two uses fall in one tick of the clock
                os.utime(file, (0, file.stat().st_mtime - 10))
        return [word for (word,) in encoder.asked]

    encode("a")
    monkeypatch.setenv("VOICES_CACHE_GB", f"{2.5e-9 * next(cache.iterdir()).stat().st_size:.9f}")
    (mine := cache / "mine.parquet").write_bytes(bytes(100_000))
    assert encode("b", "a", "c", "a", "b") == ["b", "c", "b"]
    monkeypatch.setenv("VOICES_CACHE_GB", "0")
    assert encode("d", "d") == ["d"]
    assert len(list(cache.iterdir())) == 2 and mine.exists()
    monkeypatch.setenv("VOICES_CACHE_GB", "lots")
    with pytest.raises(VoicesError, match="VOICES_CACHE_GB"):
        encode("e")
