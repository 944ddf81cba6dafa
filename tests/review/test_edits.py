"""Edits without a browser: what the page shows at once is what a whole run then finds."""

import random
from contextlib import suppress

import pytest

from fictional_voices.corrections.folder import OvertakenError
from fictional_voices.corrections.store import Store
from fictional_voices.errors import VoicesError
from fictional_voices.review.actions.cast import GiveName, Narrate, Rename, SetGender
from fictional_voices.review.actions.speakers import Assign, Confirm
from fictional_voices.review.actions.speech import Join, MarkNarration, MarkSpeech, Split
from fictional_voices.review.desk import Desk, Undo
from fictional_voices.workflows.attribute import attribute_in, open_revision, write_revised
from tests.corrections.conftest import Sheet
from tests.review.conftest import BOOK, span

NAMES = [
    "Ann",
    "Bob",
    "Cal",
    "Miss Reed",
    "Dot",
    "dot",
    "Eve",
    "Narrator",
    "Unknown",
    "Ann and Bob",
]


def said(draft):
    lines = [(line.parts, line.is_confirmed and line.speaker) for line in draft.lines.values()]
    return lines, {name: (set(row.aliases), row.gender) for name, row in draft.people.items()}


def any_action(draw, draft):
    line, (a, b) = draw.choice(list(draft.lines)), draw.choices(NAMES, k=2)
    at = draw.randrange(len(BOOK))
    return draw.choice(
        [
            Assign(lines=[line], speaker=a),
            Assign(lines=[line], speaker=""),
            Confirm(lines=[(s, x.speaker) for s, x in draft.lines.items() if draw.random() < 0.3]),
            MarkSpeech(span=(at, at + draw.randrange(50))),
            MarkNarration(span=(at, at + draw.randrange(30))),
            Split(at=draw.randrange(*line)),
            Join(line=line),
            GiveName(name=a, to=b),
            GiveName(name=a, to=draw.choice([a, ""])),
            Rename(name=a, to=b),
            SetGender(name=a, gender=draw.choice("FM")),
            Narrate(name=a, chapters=draw.choice(["", "1", "1-2"])),
        ]
    )


@pytest.mark.parametrize("seed", range(25))
def test_any_edits_are_kept_by_a_run_and_can_all_be_undone(desk, jobs, seed):
    draw, history = random.Random(seed), []

    def run():
        shown = said(desk.draft)
        jobs.revise()
        desk.catch_up()
        assert said(desk.draft) == shown

    for _ in range(30):
        before = said(desk.draft)
        with suppress(VoicesError):
            if number := desk.act(any_action(draw, desk.draft)):
                history.append((number, before))
        parts = [part for line in desk.draft.lines.values() for part in line.parts]
        edges = [edge for part in parts for edge in part]
        assert edges == sorted(edges) and all(start < end for start, end in parts)
        if draw.random() < 0.15:
            run()
    assert said(Desk(Store(jobs.out / "corrections.db"), BOOK).draft) == said(desk.draft)
    for number, before in reversed(history):
        desk.act(Undo(number=number))
        assert said(desk.draft) == before
        if draw.random() < 0.15:
            run()
    run()


def test_confirming_keeps_what_was_seen_and_never_moves_an_answer(desk):
    wait, awhile = span("Then we can wait."), span("For a while.")
    desk.act(Assign(lines=[wait], speaker="Cal"))
    desk.act(Confirm(lines=[(wait, "Ann"), (awhile, "Miss Reed")]))
    assert [desk.draft.lines[line].speaker for line in (wait, awhile)] == ["Cal", "Miss Reed"]


def test_a_confirmed_line_stays_with_its_speaker_whoever_gets_their_old_name(desk, jobs):
    wait, awhile = span("Then we can wait."), span("For a while.")
    desk.act(Assign(lines=[wait], speaker="Ann"))
    desk.act(Rename(name="Ann", to="Ann Reed"))
    desk.act(GiveName(name="Ann", to="Cal"))
    desk.act(Undo(number=desk.act(Rename(name="Bob", to="The judge"))))
    desk.act(Assign(lines=[awhile], speaker="The judge"))
    jobs.revise()
    assert Sheet(jobs.out / "quotes.csv").fixed == {2: "Ann Reed", 3: "The judge"}


def test_of_a_table_and_the_page_the_later_edit_stands(desk, jobs):
    desk.act(Assign(lines=[span("Then we can wait.")], speaker="Bob"))
    Sheet(jobs.out / "quotes.csv").set(2, speaker="Cal").set(3, speaker="Cal").save()
    desk.act(Assign(lines=[span("For a while.")], speaker="Ann"))
    jobs.revise()
    assert Sheet(jobs.out / "quotes.csv").fixed == {2: "Cal", 3: "Ann"}


def test_a_row_that_another_has_renamed_is_not_undone(desk):
    added = desk.act(GiveName(name="Dot", to="Dot"))
    desk.act(Rename(name="Dot", to="Dorothy"))
    with pytest.raises(VoicesError, match="changed elsewhere"):
        desk.act(Undo(number=added))


def test_a_stale_cast_table_changes_only_what_was_typed_in_it(desk, jobs):
    sheet = Sheet(jobs.out / "cast.csv")
    desk.act(GiveName(name="Miss Reed", to="Ann"))
    desk.act(Rename(name="Bob", to="Robert"))
    jobs.revise()
    sheet.set(0, gender="F").set(1, aliases="Bobby").save()
    jobs.revise()
    desk.catch_up()
    expected = {"Ann": ({"Miss Reed"}, "F"), "Robert": ({"Bob", "Bobby"}, ""), "Cal": (set(), "")}
    assert said(desk.draft)[1] == expected


def test_edits_that_no_run_has_read_follow_the_book_to_a_new_edition(desk, jobs, voices):
    desk.act(MarkNarration(span=span("we can")))
    desk.act(Assign(lines=[span("Then we can wait.")], speaker="Cal"))
    jobs.path.write_text(BOOK.replace("The tide was out", "It was ebb"), "utf-8")
    assert voices("attribute", jobs.path, "--out", jobs.out)[0] == 0
    sheet = Sheet(jobs.out / "quotes.csv")
    assert sheet.fixed == {2: "Cal"} and sheet["text"][2] == "Then wait."
    with pytest.raises(VoicesError, match="run `voices review` again"):
        desk.act(Assign(lines=[span("For a while.")], speaker="Cal"))


def test_a_slow_run_does_not_write_over_a_later_one(desk, jobs):
    slow = open_revision(jobs.out, jobs.path, jobs.book, jobs.attributor)
    Sheet(jobs.out / "quotes.csv").set(3, speaker="Cal").save()
    attribute_in(jobs.out, jobs.path, jobs.book)
    with pytest.raises(OvertakenError):
        write_revised(slow, slow.attribute("tide"), jobs.path)
    jobs.revise()
    assert Sheet(jobs.out / "quotes.csv").fixed == {3: "Cal"}


@pytest.mark.parametrize("name", ["a;b", "not speech", "x" * 201])
def test_a_name_that_the_tables_cannot_hold_is_refused(name):
    with pytest.raises(VoicesError, match="name"):
        Assign(lines=[(0, 1)], speaker=name)
