import pytest
from hypothesis import given
from hypothesis import strategies as st

from fictional_voices.attribution.text.marks import quoted_spans
from fictional_voices.attribution.text.words import CLOSE, OPEN, split_words
from fictional_voices.fiction.book import quote_text

MARKS = ["\"\"'''", "“”‘’’", "‘’“”’", "''\"\"'"]  # outer pair, inner pair, apostrophe
SAID = [
    "Come in,",
    "I don{4}t know.",
    "Is it the boys{4} boat?",
    "He said, {2}Never again,{3} and left.",
    "We were goin{4} home, and I saw {4}em--",
]


def found(text):
    return [quote_text(text, [span]) for span in quoted_spans(text)]


@given(
    st.sampled_from(MARKS),
    st.lists(
        st.tuples(st.sampled_from(SAID), st.sampled_from(SAID), st.integers(0, 4)), max_size=6
    ),
)
def test_every_style_of_marks_gives_the_same_spans(marks, turns):
    paragraphs, expected = ["{0}Hello.{1}", "{0}Well?{1}"], ["Hello.", "Well?"]
    for a, b, form in turns:
        paragraph, quotes = [
            (f"{{0}}{a}{{1}}", [a]),
            (f"{{0}}{a}{{1}} said Mrs. Pell,\n{{0}}{b}{{1}}", [a, b]),
            (f"{{0}}{a}{{1}} said Tom. The door shut. {{0}}{b}{{1}}", [a, b]),
            (f"{{0}}It is a long story.\n\n{{0}}{b}{{1}}", ["It is a long story.", b]),
            ("The boys{4} joke was the captain{4}s so-called {0}cabin{1} aft.", ["cabin"]),
        ][form]
        paragraphs.append(paragraph)
        expected += quotes
    assert found("\n\n".join(paragraphs).format(*marks)) == [q.format(*marks) for q in expected]


@given(st.text("\"'“”‘’ \n\nAb.,-", max_size=60))
def test_any_text_gives_ordered_spans_within_it(text):
    edges = [edge for span in quoted_spans(text) for edge in span]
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


@pytest.mark.parametrize("marks", MARKS)
def test_every_style_of_marks_gives_the_same_words(marks):
    text = "{0}Mr. O{4}Neil{4}s _cab_—it{4}s late,{1} said J. Finch.".format(*marks)
    assert split_words(text).forms == [
        OPEN, *"Mr. O'Neil 's cab -- it 's late ,".split(), CLOSE, "said", "J.", "Finch", "."
    ]  # fmt: skip
