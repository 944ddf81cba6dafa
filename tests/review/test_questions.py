from dataclasses import replace

from fictional_voices.corrections.edit import Said
from fictional_voices.review.draft import Line
from fictional_voices.review.questions import errors_left, next_question


def test_a_run_of_doubt_comes_before_a_more_doubtful_line_that_is_alone(desk):
    def line(at, first, second, sure):
        likely = (first, sure), (second, 1 - sure)
        return (at, at + 5), Line(Said(parts=[(at, at + 5)]), first, likely, sure)

    run = [line(5000 + 10 * n, *["Ann", "Bob"][:: (-1) ** n], 0.6) for n in range(4)]
    draft = replace(desk.draft, lines=dict([line(0, "Ann", "Cal", 0.5), *run]))
    assert next_question(draft) in dict(run)
    assert next_question(draft, skipped=dict(run)) == (0, 5)
    assert next_question(draft, skipped=draft.lines) is None
    assert round(errors_left(draft), 6) == 2.1
