import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from fictional_voices import VoicesError
from fictional_voices.core.config import Source
from fictional_voices.corpus.fetch import fetch

TEXT = b"The ferry had not sailed."


@pytest.fixture
def hub():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path == "/abc/data/novel.txt" else 404)
            self.send_header("Content-Length", str(len(TEXT)))
            self.end_headers()
            self.wfile.write(server.body)

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.body, server.url = TEXT, f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def run(tmp_path, hub):
    (tmp_path / "sums").write_text(f"{hashlib.sha256(TEXT).hexdigest()}  data/novel.txt\n")

    def run(commit="abc"):
        source = Source(url=hub.url, commit=commit, local=str(tmp_path / "local"))
        fetch(source, tmp_path / "sums", tmp_path / "out")
        return (tmp_path / "out/data/novel.txt").read_bytes()

    return run


@pytest.mark.parametrize("body", [TEXT[:9], TEXT.upper()])
def test_a_cut_or_damaged_download_leaves_nothing_and_a_rerun_mends_it(run, hub, tmp_path, body):
    hub.body = body
    with pytest.raises(VoicesError, match=r"novel\.txt"):
        run()
    assert not (tmp_path / "out").exists()
    hub.body = TEXT
    assert run() == TEXT


def test_a_local_copy_comes_first_under_the_same_checksums(run, hub, tmp_path):
    file = tmp_path / "local/data/novel.txt"
    file.parent.mkdir(parents=True)
    file.write_bytes(b"edited")
    with pytest.raises(VoicesError, match="does not match its checksum"):
        run()
    file.write_bytes(TEXT)
    hub.body = b""
    assert run() == TEXT


def test_with_neither_source_it_says_what_to_do(run):
    with pytest.raises(VoicesError, match=r"no local copy.*sources\.pdnc\.local"):
        run(commit="gone")
