import os
import shutil
import sys
import threading
from http.server import ThreadingHTTPServer
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from fictional_voices import read_corpus
from fictional_voices.attribution.shipped.attributor import SHIPPED
from fictional_voices.fiction.quote_table import complete
from fictional_voices.pipeline.defaults import DEMO_STORY
from tests.stand_in import StandIn

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session", autouse=True)
def isolated(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VOICES_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("DVC_SITE_CACHE_DIR", str(tmp_path_factory.mktemp("dvc")))
        patch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
        for role in ("AUTHOR", "COMMITTER"):
            patch.setenv(f"GIT_{role}_NAME", "test")
            patch.setenv(f"GIT_{role}_EMAIL", "test@example.invalid")
        yield


@pytest.fixture(autouse=True)
def attributor(request, monkeypatch):
    """The shipped model needs its backbone from the hub, so other tests get a stand-in."""
    if not request.node.get_closest_marker("hub"):
        for method in ("propose", "guess"):
            monkeypatch.setattr(SHIPPED, method, getattr(StandIn(), method))


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not (folder / "pdnc").is_dir():
        pytest.skip("needs PDNC and the samples in ../shared")
    return folder


@pytest.fixture(scope="session")
def pdnc(shared):
    return read_corpus(shared / "pdnc")


@pytest.fixture(scope="session")
def story():
    return read_corpus(DEMO_STORY)


@pytest.fixture(scope="session")
def shelf(story):
    """Ten works by eight authors: the story's lines, each time with some words dropped."""
    random = np.random.default_rng(0)

    def retold(n):
        lines = [[w for w in text.split() if random.random() < 0.7] for text in story["text"]]
        texts = [" ".join([*words, f"{n}x{i}"]) for i, words in enumerate(lines)]
        about = {"work": pl.lit(f"w{n}"), "author": pl.lit(f"a{n % 8}"), "text": pl.Series(texts)}
        return story["chapter", "speaker"].with_columns(**about)

    return complete(pl.concat(map(retold, range(10))))


@pytest.fixture(scope="session")
def checkpoints(tmp_path_factory, story):
    from tests.tiny_models import Checkpoints

    return Checkpoints(tmp_path_factory.mktemp("models"), story["text"].to_list())


@pytest.fixture
def voices(monkeypatch, capsys):
    """Run the command in this process; gives its exit code and all that it printed."""
    from fictional_voices.cli.app import main

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["voices", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code or 0, "".join(capsys.readouterr())

    return run


@pytest.fixture
def serve():
    """Start a server on the loopback, for the length of a test."""
    servers = []

    def start(handler):
        quiet = type("Quiet", (handler,), {"log_message": lambda *arguments: None})
        servers.append(server := ThreadingHTTPServer(("127.0.0.1", 0), quiet))
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("google-chrome")
    if not program:
        pytest.skip("needs chromium or google-chrome on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)
