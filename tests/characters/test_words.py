import numpy as np
import pytest

from fictional_voices.characters.addresses import Addresses
from fictional_voices.characters.habits import Habits
from fictional_voices.characters.words import log_odds_z
from fictional_voices.fiction.character import Character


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
        "No, my dear Änn. My word, Reed!",
        "Ask the Doctor. What, you know what?",
    ]
    cast = [Character("will reed", (), "M"), Character("Ann Reed", ("My sister",), "F")]
    found = Addresses(texts, cast)
    assert found.nameless == [
        ",, my sister will go with , dog.",
        "Will you come, ,?",
        "No, my dear ,. My word, ,!",
        "Ask the Doctor. What, you know what?",
    ]
    assert found.of("Tom", np.arange(4)) == [
        ("will reed", 2, ["Will", "Mr. Reed"]),
        ("Ann Reed", 1, ["Änn"]),
        ("Reed", 1, ["Reed"]),
    ]
