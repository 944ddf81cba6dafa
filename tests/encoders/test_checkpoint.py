"""Downloads by the hub's real client, from a stand-in hub on the loopback."""

import hashlib
import json
import os
import subprocess
import sys
from http.server import BaseHTTPRequestHandler

import pytest

WEIGHTS, COMMIT = b"the weights", "a" * 40
HASH = hashlib.sha256(WEIGHTS).hexdigest()
LISTING = [
    {"type": "file", "path": "config.json", "size": 2, "oid": "b" * 40},
    {
        "type": "file",
        "path": "model.safetensors",
        "size": len(WEIGHTS),
        "oid": "c" * 40,
        "lfs": {"oid": HASH, "size": len(WEIGHTS), "pointerSize": 1},
    },
]
FIND = """
import os, sys
from fictional_voices import VoicesError
from fictional_voices.encoders.transformer.checkpoint import find_checkpoint

def no_symlink(*arguments, **options):
    raise OSError("not on this system")

if sys.argv[1] == "copies":
    os.symlink = no_symlink
try:
    folder = find_checkpoint("some/model", sys.argv[2] or None).folder
    print((folder / "model.safetensors").read_text())
except VoicesError as error:
    print(error)
"""


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        tag = HASH if self.path.endswith("safetensors") else "b" * 40
        if "/tree/" in self.path:
            body = json.dumps(LISTING).encode()
        elif "/api/" in self.path:
            body = json.dumps({"id": "some/model", "sha": COMMIT}).encode()
        else:
            body = self.server.weights if tag == HASH else b"{}"
        self.send_response(200)
        for name, value in {
            "ETag": tag,
            "X-Repo-Commit": COMMIT,
            "Content-Length": len(body),
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        return body

    def do_GET(self):
        self.wfile.write(self.do_HEAD())


@pytest.fixture
def hub(serve):
    return serve(Hub)


@pytest.fixture
def find(hub, tmp_path):
    def run(cache, revision, **more):
        env = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
        env |= {"HF_ENDPOINT": hub.url, "HF_HOME": str(tmp_path), **more}
        return subprocess.check_output(
            [sys.executable, "-c", FIND, cache, revision], env=env, text=True
        )

    return run


@pytest.mark.parametrize("revision", ["", COMMIT])
@pytest.mark.parametrize("cache", ["links", "copies"])
def test_damaged_weights_are_refused_and_a_rerun_mends_them(hub, find, tmp_path, cache, revision):
    hub.weights = WEIGHTS.upper()
    assert "model.safetensors of some/model arrived damaged" in find(cache, revision)
    hub.weights = WEIGHTS
    assert find(cache, revision) == "the weights\n"
    assert next(tmp_path.rglob("model.safetensors")).is_symlink() == (cache == "links")
    assert find(cache, revision, HF_HUB_OFFLINE="1") == "the weights\n"


def test_an_older_clients_cache_is_checked_offline(hub, find, tmp_path):
    hub.weights = WEIGHTS
    find("links", "")
    next(tmp_path.rglob(f"trees/{COMMIT}.json")).unlink()
    next(tmp_path.rglob("model.safetensors")).write_bytes(WEIGHTS.upper())
    assert "arrived damaged" in find("links", "", HF_HUB_OFFLINE="1")
