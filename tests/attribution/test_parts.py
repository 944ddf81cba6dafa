"""The parts that are not learned, against brute force."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fictional_voices.attribution.cast import narrators
from fictional_voices.attribution.cast.matching import match_names
from fictional_voices.attribution.cast.scope import scope_of, scoped
from fictional_voices.attribution.quotes import links
from fictional_voices.attribution.quotes.speech import may_go_on
from fictional_voices.attribution.shipped.kept_surveys import read_survey, write_survey
from fictional_voices.attribution.speakers.evidence import _likeness
from fictional_voices.attribution.speakers.features import extract
from fictional_voices.attribution.text.words import split_words
from fictional_voices.fiction.book import Book
from fictional_voices.fiction.character import Character
from tests.attribution.conftest import BOOK, CAST, spelling_states
from tests.stand_in import StandIn


@given(st.sets(st.integers(0, 30), min_size=1))
def test_a_scope_is_read_as_it_was_written(chapters):
    assert scope_of(scoped("the man", chapters)) == ("the man", sorted(chapters))


def test_a_scope_as_people_type_it():
    assert scope_of("I (Ch. 1 – 3,5)") == ("I", [1, 2, 3, 5])
    assert scope_of("Guard (2)") == ("Guard (2)", None)


@given(st.integers(0, 1000))
def test_the_narrators_are_the_best_sequence(seed):
    counts = np.random.default_rng(seed).poisson(4, (3, 5, 2)) ** 3 * (
        np.arange(5)[:, None] != seed % 5
    )
    signs = narrators.Signs(
        np.ones(5, bool),
        counts[0] ** 2,
        counts[1],
        counts[0],
        counts[2],
        counts[2] // 9,
        (counts[1] % 4 == 1) & (np.arange(5) > 0)[:, None],
    )
    scores = np.pad(signs.score, ((0, 0), (0, 1)))

    def worth(path):
        entered = [n for n, who in enumerate(path) if n == 0 or who != path[n - 1]]
        naming = narrators._NAMING * sum(path[n] >= 0 for n in entered)
        return scores[range(5), path].sum() - signs.cost_of_change[entered[1:]].sum() - naming

    best = max(map(worth, map(list, product((0, 1, -1), repeat=5))))
    assert worth(list(narrators.likeliest_narrators(signs))) == pytest.approx(best)


def test_each_link_is_in_its_zone_and_the_nearest_come_first(model, ferry):
    dialogue, text = model.tags.dialogue(ferry.parse, ferry.gold.quotes), BOOK.text
    mentions = dialogue.mentions
    for quote, slots in zip(dialogue.quotes, dialogue.links.mention, strict=True):
        start, end = quote[0][0], quote[-1][1]
        for zone in links.ZONES:
            own = slots[(zone == links.ZONE) & (slots >= 0)]
            places = mentions.words.starts[mentions.head[own]].tolist()
            assert places == sorted(places, reverse=zone in (links.BEFORE, links.EARLIER))
            for at in places:
                apart = "\n\n" in text[min(at, end) : max(at, start)] and not start <= at < end
                assert zone == (
                    links.INSIDE if any(a <= at < b for a, b in quote)
                    else links.INCISE if start <= at < end
                    else (links.EARLIER if apart else links.BEFORE) if at < start
                    else links.LATER if apart else links.AFTER
                )  # fmt: skip
    assert (dialogue.links.mention >= 0).sum() > len(dialogue.quotes)


def test_an_alias_may_hold_in_some_chapters_and_a_wife_is_not_her_husband(model, ferry):
    dialogue = model.tags.dialogue(ferry.parse, ferry.gold.quotes)
    cast = [Character("Mr. Pell", (), "M"), Character("Girl", ("Tansy (chapters 2-3)",))]
    named, heads = match_names(dialogue, cast), np.array([f[-1] for f in dialogue.mentions.forms])
    assert (heads == "pell").any()
    assert (named[[form == ("mrs", "pell") for form in dialogue.mentions.forms]] == -1).all()
    assert set(dialogue.chapter[named == 1]) == {2, 3} < set(dialogue.chapter[heads == "tansy"])
    cast = [Character("Ann", ("I",)), Character("Bo", ("I (chapter 2)",))]
    assert narrators.narrators(dialogue, match_names(dialogue, cast), cast).tolist() == [
        0,
        0,
        1,
        0,
        0,
    ]


def test_the_order_of_the_cast_does_not_matter(model, ferry):
    dialogue = model.tags.dialogue(ferry.parse, ferry.gold.quotes)
    a, b = (model.speakers.predict(extract(dialogue, cast)) for cast in (CAST, CAST[::-1]))
    np.testing.assert_allclose(a, b[:, [3, 2, 1, 0, 4]], atol=0.02)


def test_a_voice_leaves_out_the_quotes_around_the_one_it_judges(model, ferry):
    words = extract(model.tags.dialogue(ferry.parse, ferry.gold.quotes), CAST).word_weights
    members = np.random.default_rng(0).random((words.shape[0], 2), np.float32)
    changed = members.copy()
    changed[32:49] = 0
    a, b = _likeness(words, members), _likeness(words, changed)
    np.testing.assert_allclose(a[40], b[40], atol=1e-4)
    assert not np.allclose(a[70], b[70], atol=1e-4)


@given(
    st.lists(
        st.sampled_from(['"', "“", "”", "\n\n", "Tansy ", "I ", "he ", "said ", "no", ". ", "? "]),
        max_size=14,
    ),
    st.sampled_from([[], CAST]),
)
def test_any_small_book_gets_an_answer_for_each_quote(model, pieces, cast):
    book = Book("", '"Yes."\n\n' + "".join(pieces), [])
    words = split_words(book.text)
    survey = model.survey(*model.parser.parse(book, words, spelling_states(words)))
    quotes = StandIn().propose(book).quotes
    guess = model.guess(survey, quotes, cast, np.full(len(quotes), -1))
    assert guess.beliefs.sum(axis=1) == pytest.approx([1] * len(quotes), abs=1e-4)


def test_a_kept_survey_gives_the_same_answers_and_a_damaged_one_none(model, ferry, tmp_path):
    survey, path = model.survey(ferry.parse, ferry.spans), tmp_path / "survey"
    assert read_survey(path, BOOK) is None
    write_survey(path, survey)
    kept = read_survey(path, BOOK)
    assert (kept.proposal, kept.doubts) == (survey.proposal, survey.doubts)
    a, b = (model.weigh(s, ferry.gold.quotes, CAST)[0] for s in (survey, kept))
    np.testing.assert_array_equal(a, b)
    path.write_bytes(path.read_bytes()[:-100])
    assert read_survey(path, BOOK) is None


def test_a_revised_guess_is_what_reading_every_window_again_gives(model, ferry):
    survey, quotes = model.survey(ferry.parse, ferry.spans), ferry.gold.quotes
    known = np.full(len(quotes), -1)
    guess = model.guess(survey, quotes, CAST, known)
    answered = np.where(np.arange(len(quotes)) == 3, guess.beliefs[3].argmin(), -1)
    revised = guess.revise(answered)
    assert revised.beliefs[3, answered[3]] == 1
    assert not np.allclose(revised.beliefs[4], guess.beliefs[4])
    features = extract(model.tags.dialogue(ferry.parse, quotes), CAST)
    afresh = model.speakers.beliefs(features, model.speakers.first_pass(features), answered)
    np.testing.assert_allclose(revised.beliefs, afresh, atol=1e-5)
    np.testing.assert_array_equal(revised.revise(known).beliefs, guess.beliefs)


@pytest.mark.parametrize(
    ("text", "goes_on"),
    [
        ('He said: "Go home." I said: "Not yet."', False),
        ('"Will you?" Ann replied, smiling: "No."', False),
        ('"Well!" he said: "I never."', True),
        ('"Listen," Ann said: "it is late."', True),
    ],
)
def test_a_sentence_that_leads_into_a_quote_opens_a_turn(text, goes_on):
    words = split_words(text)
    assert may_go_on(words, words.quoted).tolist() == [False, goes_on]
