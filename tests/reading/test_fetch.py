import hashlib
import zipfile
from http.server import BaseHTTPRequestHandler

import pytest

from fictional_voices import VoicesError
from fictional_voices.reading.fetch import CorpusSource, fetch

FILES = {f"data/{n}.txt": f"Ferry {n} had not sailed.".encode() for n in range(86)}


class Host(BaseHTTPRequestHandler):
    def do_GET(self):
        host, body = self.server, FILES.get(self.path.removeprefix("/abc/"))
        status = 404 if body is None else 200 if host.allowed else 429
        host.allowed -= status == 200
        host.sent += [self.path] * (status == 200)
        self.send_response(status)
        self.send_header("Content-Length", str(len(body or b"")))
        self.end_headers()
        self.wfile.write(host.spoil(body or b""))


@pytest.fixture
def host(serve, monkeypatch, tmp_path):
    monkeypatch.setenv("VOICES_CACHE", str(tmp_path / "cache"))
    server = serve(Host)
    server.allowed, server.sent, server.spoil, server.waits = 1000, [], bytes, []
    server.on_wait = server.waits.append
    monkeypatch.setattr("time.sleep", lambda seconds: server.on_wait(seconds))
    return server


@pytest.fixture
def run(tmp_path, host):
    sums = (f"{hashlib.sha256(body).hexdigest()}  {name}\n" for name, body in FILES.items())
    (tmp_path / "sums").write_text("".join(sums))

    def run(commit="abc"):
        source = CorpusSource(url=host.url, commit=commit, local=str(tmp_path / "local"))
        fetch(source, tmp_path / "sums", tmp_path / "out")
        return {name: (tmp_path / "out" / name).read_bytes() for name in FILES}

    return run


def test_a_limit_on_requests_is_waited_out(run, host):
    host.allowed, host.on_wait = 60, lambda seconds: setattr(host, "allowed", 60)
    assert run() == FILES and len(host.sent) == 86


def test_one_that_lasts_is_named_and_the_next_run_goes_on(run, host):
    host.allowed = 60
    with pytest.raises(VoicesError, match=r"limits requests \(429\).* 60 of 86 files are kept"):
        run()
    assert 30 < sum(host.waits) < 120
    host.allowed = 60
    assert run() == FILES and len(host.sent) == 86


@pytest.mark.parametrize("spoil", [lambda body: body[:9], bytes.upper])
def test_a_cut_or_damaged_download_leaves_nothing_and_a_rerun_mends_it(run, host, tmp_path, spoil):
    host.spoil = spoil
    with pytest.raises(VoicesError, match=r"0\.txt"):
        run()
    assert not (tmp_path / "out").exists()
    host.spoil = bytes
    assert run() == FILES
    next((tmp_path / "cache/downloads").iterdir()).write_text("rotten")
    assert run() == FILES


def test_a_local_copy_comes_first_under_the_same_checksums(run, host, tmp_path):
    (tmp_path / "local/data").mkdir(parents=True)
    for name, body in (FILES | {"data/7.txt": b"edited"}).items():
        (tmp_path / "local" / name).write_bytes(body)
    with pytest.raises(VoicesError, match=r"7\.txt does not match its checksum"):
        run()
    (tmp_path / "local/data/7.txt").write_bytes(FILES["data/7.txt"])
    assert run() == FILES and host.sent == []


def test_with_neither_source_it_says_what_to_do(run):
    with pytest.raises(VoicesError, match=r"404.*sources\.out\.local"):
        run(commit="gone")


def test_a_zip_archive_serves_as_the_local_copy(tmp_path):
    with zipfile.ZipFile(tmp_path / "copy.zip", "w") as archive:
        archive.writestr("a/b.txt", "words")
    (sums := tmp_path / "sums").write_text(f"{hashlib.sha256(b'words').hexdigest()}  a/b.txt\n")
    source = CorpusSource(url="", commit="", local=str(tmp_path / "copy.zip"))
    fetch(source, sums, tmp_path / "corpus")
    assert (tmp_path / "corpus/a/b.txt").read_text() == "words"
    sums.write_text(f"{'0' * 64}  a/b.txt\n")
    with pytest.raises(VoicesError, match=r"does not match.*sources\.corpus\.local"):
        fetch(source, sums, tmp_path / "corpus")
