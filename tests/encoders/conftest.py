import pytest


@pytest.fixture
def texts(story):
    lines = story["text"].to_list()
    return [*lines[:40], lines[0], "", " spaced ", "?", "Ünï 你好", " ".join(lines)]
