import os
import subprocess
import sys

import pytest

from fictional_voices.attribution.readable import read_book
from fictional_voices.corrections.store import Store
from fictional_voices.review.desk import Desk
from fictional_voices.workflows.review import BookJobs
from tests.conftest import ROOT

BOOK = """CHAPTER I

The tide was out, and the boat lay on its side in the mud \U0001f6a4 by the steps.

"Is it late?" said Ann. "I have no watch."

"It is not," said Bob.

"Then we can wait."

"For a while."

"And if it rains?"

The sign on the shed said "Closed." Nobody had read it for years.

CHAPTER II

"<img src=x onerror=alert(1)>," said Miss Reed.

"What does that mean?" asked Cal.

She shrugged. It means nothing at all, she thought.

"Ask the ferryman."

"I shall."
"""


@pytest.fixture
def jobs(tmp_path):
    (path := tmp_path / "tide.txt").write_text(BOOK, "utf-8")
    return BookJobs(tmp_path / "o", path, read_book(path), "ngram")


@pytest.fixture
def desk(jobs):
    jobs.prepare()
    return Desk(Store(jobs.out / "corrections.db"), BOOK)


def span(words):
    return BOOK.index(words), BOOK.index(words) + len(words)


@pytest.fixture
def start(jobs):
    """Run `voices review` in a process of its own, which has an `address`."""
    servers = []

    def start():
        command = ["review", jobs.path, "--out", jobs.out, "--no-browser", "--encoder", "ngram"]
        server = subprocess.Popen(
            [sys.executable, "-m", "tests.stand_in", *command],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            cwd=jobs.path.parent,
            env=os.environ | {"PYTHONPATH": str(ROOT)},
        )
        servers.append(server)
        server.address = next(line for line in server.stdout if line.startswith("Open")).split()[1]
        return server

    yield start
    for server in servers:
        server.kill()
        assert "Traceback" not in server.communicate()[1]
