import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fictional_voices.attribution.quotes.speech import find_quotes
from fictional_voices.fiction.book import quote_text
from fictional_voices.pipeline.defaults import DEMO_STORY

MARKS = ["\"\"'''", "“”‘’’", "‘’“”’", "''\"\"'"]  # outer pair, inner pair, apostrophe
SAID = [
    "Come in,",
    "I don{4}t know.",
    "Is it the boys{4} boat?",
    "He said, {2}Never again,{3} and left.",
    "We were goin{4} home, and I saw {4}em--",
]


def found(text):
    return [quote_text(text, quote) for quote in find_quotes(text)]


@given(
    st.sampled_from(MARKS),
    st.lists(
        st.tuples(st.sampled_from(SAID), st.sampled_from(SAID), st.integers(0, 4)), max_size=6
    ),
)
def test_every_style_of_marks_gives_the_same_quotes(marks, turns):
    paragraphs, expected = ["{0}Hello.{1}", "{0}Well?{1}"], ["Hello.", "Well?"]
    for a, b, form in turns:
        paragraph, quotes = [
            (f"{{0}}{a}{{1}}", [a]),
            (f"{{0}}{a}{{1}} said Mrs. Pell,\n{{0}}{b}{{1}}", [f"{a} {b}"]),
            (f"{{0}}{a}{{1}} said Tom. The door shut. {{0}}{b}{{1}}", [a, b]),
            (f"{{0}}It is a long story.\n\n{{0}}{b}{{1}}", ["It is a long story.", b]),
            ("The captain{4}s so-called {0}cabin{1} was the boys{4} joke.", []),
        ][form]
        paragraphs.append(paragraph)
        expected += quotes
    assert found("\n\n".join(paragraphs).format(*marks)) == [q.format(*marks) for q in expected]


@given(st.text("\"'“”‘’ \n\nAb.,-", max_size=60))
def test_any_text_gives_ordered_spans_within_it(text):
    edges = [edge for quote in find_quotes(text) for span in quote for edge in span]
    assert edges == sorted(edges)
    assert all(text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True))


@pytest.mark.parametrize(
    ("text", "quotes"),
    [
        ('Not today," said Tom.\n\n"Why?"', ["Not today,", "Why?"]),
        (
            '"He said, \'She cried "Go!" twice.\' That is all."',
            ["He said, 'She cried \"Go!\" twice.' That is all."],
        ),
    ],
)
def test_a_lost_first_mark_and_a_third_level(text, quotes):
    assert found(text) == quotes


def test_the_story():
    rows = csv.DictReader(DEMO_STORY.read_text().splitlines())
    assert found(DEMO_STORY.with_suffix(".txt").read_text()) == [row["text"] for row in rows]
