import numpy as np
import pytest

from fictional_voices.characters.addresses import Addresses
from fictional_voices.characters.habits import Habits
from fictional_voices.characters.words import log_odds_z


def test_weighted_log_odds_by_hand():
    gap = np.log((30 + 4) / (2000 - 34)) - np.log((10 + 4) / (10000 - 14))
    assert log_odds_z(30, 1000, 10, 9000) == pytest.approx(gap / np.sqrt(1 / 34 + 1 / 14))


def test_habits_by_hand():
    texts = ["Mr. Bell isn’t here... is he? Go!", "’Tis Ann's hat, and you know that it’s new,"]
    assert Habits(texts, np.ones(2)).of(np.arange(2)) == pytest.approx(
        {
            "sentence_length": 16 / 3,
            "questions": 1 / 3,
            "exclamations": 1 / 3,
            "contractions": 3 / 16,
            "word_length": 50 / 16,
        }
    )


def test_names_leave_the_words_and_only_calls_are_addresses():
    texts = [
        "Will, my sister will go with Mrs. Grey's dog.",
        "Will you come, Mr. Reed?",
        "No, my dear Ann. My word, Reed!",
    ]
    cast = {"Will Reed": ["Mr. Reed", "Will Reed"], "Ann Reed": ["Ann Reed", "My sister"]}
    found = Addresses(texts, cast)
    assert found.nameless == [
        ",, my sister will go with , dog.",
        "Will you come, ,?",
        "No, my dear ,. My word, ,!",
    ]
    assert found.of("Tom", np.arange(3)) == [
        ("Will Reed", 2, ["Will", "Mr. Reed"]),
        ("Ann Reed", 1, ["Ann"]),
        ("Reed", 1, ["Reed"]),
    ]
