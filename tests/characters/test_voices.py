"""Each test of the report: it finds what is planted, and seldom fires on nothing."""

from functools import partial
from itertools import product

import numpy as np
import polars as pl
import pytest

from fictional_voices import load_encoder
from fictional_voices.characters.across import likeness_across
from fictional_voices.characters.change import _breaks, voice_change
from fictional_voices.characters.distinctiveness import _beaten
from fictional_voices.characters.groups import group_tests
from fictional_voices.characters.profile import profile_work
from fictional_voices.characters.speech import Speech
from fictional_voices.encoders.one_space import in_one_space
from fictional_voices.vectors import unit
from tests.characters.conftest import profile, simulated


def test_talking_more_does_not_make_a_voice_more_distinct():
    runs = [profile([600, 60, 60, 200, 200], 2, seed).views["characters"] for seed in range(8)]
    hero, aside = (np.mean([run[i]["distinctiveness"] for run in runs]) for i in (0, -1))
    assert hero > 0.7
    assert hero == pytest.approx(aside, abs=0.04)
    assert np.mean([row["verdict"] == "distinct" for run in runs for row in run]) > 0.9


def test_voices_that_do_not_differ_are_seldom_called_distinct():
    runs = (profile([300, 100, 40, 25, 14], 0, seed).views["characters"] for seed in range(10))
    assert np.mean([row["verdict"] == "distinct" for run in runs for row in run]) <= 0.05


def test_ranks_against_a_count_of_pairs():
    random = np.random.default_rng(0)
    mine, theirs = (random.integers(-8, 9, (5, n)).astype("f4") / 4 for n in (4, 30))
    against = random.random(theirs.shape) < 0.5
    for half, line in product(range(5), range(4)):
        gaps = mine[half, line] - theirs[half, against[half]]
        assert _beaten(mine, theirs, against)[half, line] == pytest.approx(
            (1 + np.sign(gaps).mean()) / 2
        )


def test_nobody_is_passed_over_for_one_with_fewer_words():
    quotes, vectors = simulated([60, 60, 25, 8], 2)
    words = pl.col("speaker").replace_strict(
        {"2": "a " * 5, "3": "a " * 33}, default=pl.col("text")
    )
    rows = profile_work(quotes.with_columns(text=words), vectors, "").views["characters"]
    assert [(row["words"], row["low"] is None) for row in rows[2:]] == [(125, True), (264, False)]


def test_confidence_allows_for_wrong_speakers():
    quotes, vectors = simulated([150] * 4, 2)
    random = np.random.default_rng(1)
    confidence = np.where(random.random(len(quotes)) < 0.4, 0.3, 0.98)
    is_right, others = random.random(len(quotes)) < confidence, random.integers(1, 4, len(quotes))
    guessed = ((quotes["name"].cast(int).to_numpy() + others * ~is_right) % 4).astype(str)

    def score(**columns):
        rows = profile_work(quotes.with_columns(**columns), vectors, "").views["characters"]
        return np.mean([row["distinctiveness"] for row in rows])

    truth, plain = score(), score(name=guessed)
    assert abs(score(name=guessed, confidence=confidence) - truth) < 0.6 * (truth - plain)


def test_two_who_share_a_voice_are_the_nearest_pair():
    views = profile([100] * 4, 3, alike=[2]).views
    pairs = [row for row in views["likeness"] if row["character"] < row["other"]]
    nearest = max(pairs, key=lambda row: row["likeness"])
    assert (nearest["character"], nearest["other"]) == ("0", "2")
    places = np.array([[p["x"], p["y"]] for p in views["map"]])
    assert np.linalg.norm(places[1:] - places[0], axis=1).argmin() == 1


def test_a_change_is_found_where_it_is_planted():
    changes = profile([150] * 3, 2, plant=lambda who, at: 3 * (who == 1) * (at >= 6)).views[
        "changes"
    ]
    assert (changes[1]["verdict"], changes[1]["from_chapter"]) == ("changes", "6")
    assert profile([150] * 3, 2, chapters=7).views["changes"][0]["verdict"] == "too few chapters"


@pytest.mark.parametrize("plant", [None, lambda who, at: 3 * (at >= 6)])
def test_steady_voices_seldom_change_even_when_the_plot_turns(plant):
    random = np.random.default_rng(0)
    works = (Speech.of(*simulated([200, 60, 60, 30], 2, seed, plant=plant)) for seed in range(40))
    found = [voice_change(speech, name, random) for speech in works for name in speech.people]
    assert np.mean([change.p <= 0.05 for change in found if change]) <= 0.05


def test_a_thin_beginning_is_no_change():
    random, chapter = np.random.default_rng(0), np.repeat(range(16), [1, 1, *[30] * 14])
    ones, people = (
        np.ones(2 * len(chapter)),
        dict(enumerate(np.arange(2 * len(chapter)).reshape(2, -1))),
    )
    works = (unit(random.normal(size=(len(ones), 64))) for _ in range(200))
    found = [
        voice_change(Speech(v, np.tile(chapter, 2), ones, ones, people), 0, random) for v in works
    ]
    assert np.mean([change.p <= 0.05 for change in found]) <= 0.05


def test_breaks_against_the_means_on_each_side():
    random = np.random.default_rng(0)
    directions, order = random.normal(size=(6, 3)), random.permutation(6)
    directions -= directions.mean(axis=0)
    for cut in range(1, 6):
        gap = directions[order[:cut]].mean(axis=0) - directions[order[cut:]].mean(axis=0)
        expected = gap @ gap * cut * (6 - cut) / 36
        assert _breaks(directions, order[None])[0, cut - 1] == pytest.approx(expected)


def test_two_chapters_and_a_script_with_no_spaces_are_judged():
    quotes, vectors = simulated([60] * 3, 3, chapters=2)
    quotes = quotes.with_columns(text=pl.lit("你来吗？我不来。")).sample(
        fraction=1, shuffle=True, seed=0
    )
    rows = profile_work(quotes, vectors[quotes["quote_id"].str.slice(2).cast(int) - 1], "").views[
        "characters"
    ]
    assert [(r["verdict"], r["words"], r["questions"]) for r in rows] == [
        ("distinct", 360, 0.5)
    ] * 3


def test_groups_differ_only_if_their_characters_do():
    """Each voice is distinct, so a test that permuted quotes would always fire."""

    def p(seed, count=10, **options):
        voices = profile([40] * count, 2, seed, chapters=4, gender=[*"FM"] * 5, **options).voices
        return next(group_tests([voices])).p

    assert p(0, plant=lambda who, at: 3 * (who % 2)) < 0.02
    assert sum(p(seed) <= 0.05 for seed in range(40)) <= 3
    assert p(0, count=6, plant=lambda who, at: 9 * (who % 2)) is None


def test_a_groups_word_must_be_shared_by_its_characters():
    quotes, vectors = simulated([30] * 12, 0, gender=[*"FM"] * 6)
    text = pl.format(
        "{} {} so it is",
        "text",
        pl.when(speaker="0")
        .then(pl.lit("zounds " * 9 + "alas"))
        .when(gender="F")
        .then(pl.lit("alas"))
        .otherwise(pl.lit("")),
    )
    test = next(group_tests([profile_work(quotes.with_columns(text=text), vectors, "").voices]))
    assert [w["word"] for w in test.words if w["group"] == "F" and w["p"] <= 0.05] == ["alas"]
    assert test.p <= 0.05  # though the vectors show nothing


@pytest.mark.parametrize("name", ["ngram", pytest.param("voice", marks=pytest.mark.hub)])
def test_a_story_cut_in_two_finds_each_characters_other_half(story, name):
    halves = {"a": story.filter(pl.col("chapter") <= 2), "b": story.filter(pl.col("chapter") > 2)}
    people = {work: Speech.of(half, None).people for work, half in halves.items()}
    main = {w: {n: rows for n, rows in own.items() if len(rows) > 5} for w, own in people.items()}
    found = likeness_across(halves, main, partial(in_one_space, load_encoder(name)))
    nearest = [(row["character"], row["other"]) for row in found if row["nearest"]]
    assert len(nearest) == 6 and all(one == other for one, other in nearest)
