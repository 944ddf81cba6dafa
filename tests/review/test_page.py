"""The page in a real browser, against the real command."""

import json
import signal

import polars as pl
import pytest
from playwright.sync_api import expect

from fictional_voices.pipeline.defaults import DEMO_STORY
from tests.corrections.conftest import Sheet

expect.set_options(timeout=30_000)


@pytest.fixture
def visit(browser):
    context, faults = browser.new_context(), []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("dialog", lambda dialog: faults.append(dialog.dismiss()))
    context.on("request", lambda r: r.url.startswith("http://127.0.0.1") or faults.append(r.url))

    def visit(server):
        (page := context.new_page()).goto(server.address)
        page.wait_for_selector("mark")
        return page

    yield visit
    context.close()
    assert not faults


def line(page, words):
    return page.locator("mark", has_text=words)


def says(page, words, label):
    who = line(page, words).locator("xpath=preceding-sibling::span[contains(@class, 'who')][1]")
    expect(who).to_have_text(label)


def person(page, name):
    page.click("#cast-tab")
    row = page.locator(".person", has=page.locator(f'.swatch:text-is("{name}")'))
    if not row.locator("details[open]").count():
        row.locator("summary").click()
    return row


def submit(place, label, text):
    place.get_by_label(label).fill(text)
    place.get_by_label(label).press("Enter")


def select(page, words, caret=False):
    page.evaluate(
        """([words, caret]) => {
          const node = [...document.querySelectorAll("[data-at]")]
            .find((piece) => piece.textContent.includes(words)).firstChild;
          const at = node.data.indexOf(words);
          getSelection().setBaseAndExtent(node, at, node, caret ? at : at + words.length);
        }""",
        [words, caret],
    )


def settled(page):
    expect(page.locator("#status")).to_contain_text("up to date")


def test_an_answer_revises_its_neighbours_and_can_be_undone(start, visit, jobs):
    page = visit(start())
    settled(page)
    line(page, "Then we can").click()
    page.locator("#likely button", has_text="Cal").click()
    says(page, "Then we can", "Cal ✓")
    says(page, "if it rains", "Cal was Ann")
    expect(page.locator("#revised")).to_contain_text("Cal: And if it rains?")
    expect(page.locator("#progress")).to_contain_text("1 of 10 lines checked")
    page.reload()
    says(page, "Then we can", "Cal ✓")
    page.click("#undo")
    says(page, "Then we can", "Ann ?")
    page.click("#redo")
    says(page, "Then we can", "Cal ✓")
    settled(page)
    assert Sheet(jobs.out / "quotes.csv").fixed == {2: "Cal"}


def test_a_book_is_reviewed_by_keyboard_alone(start, visit):
    page = visit(start())
    press, notice = page.keyboard.press, page.locator("#notice")
    for key in "jjj2":
        press(key)
    says(page, "Then we can", "Bob ✓")
    press("Control+z")
    expect(notice).to_contain_text("Undone")
    press("Control+Shift+z")
    expect(notice).to_contain_text("Redone")
    for key in ("j", "Shift+J", "Enter"):
        press(key)
    expect(notice).to_contain_text("2 lines confirmed")
    press("a")
    expect(page.locator("#progress")).to_contain_text("6 of 10")
    for key in "kjt":
        press(key)
    expect(page.locator("#progress")).to_contain_text("5 of 10")
    press("s")
    page.keyboard.type("<b>Dot</b>\n")
    says(page, "if it rains", "<b>Dot</b> ✓")
    press("n")
    for checked in range(6, 10):
        expect(page.locator("#progress")).to_contain_text(f"{checked} of 10")
        expect(page.locator(".who.chosen")).not_to_contain_text("✓")
        press("Enter")
    expect(notice).to_contain_text("Every line is checked")
    assert page.locator("#book img, b").count() == 0


def test_keys_that_come_faster_than_the_server_keep_their_order(start, visit):
    page = visit(server := start())
    line(page, "Then we can").click()
    page.keyboard.press("c")
    says(page, "Then we can", "Ann ✓")
    server.send_signal(signal.SIGSTOP)
    for key in ("j", "c", "Control+z"):
        page.keyboard.press(key)
    server.send_signal(signal.SIGCONT)
    expect(page.locator("#redo")).to_be_enabled()
    says(page, "Then we can", "Ann ✓")
    expect(page.locator("#progress")).to_contain_text("1 of 10")


def test_a_command_acts_on_what_is_shown_as_chosen(start, visit):
    page, other = visit(server := start()), visit(server)
    line(page, "Then we can").dblclick()
    line(page, "For a while").click()
    line(page, "if it rains").click(modifiers=["Shift"])
    page.keyboard.press("x")
    expect(page.locator("#progress")).to_contain_text("of 8 lines")
    select(page, "we can")
    line(other, "Then we can").click()
    other.keyboard.press("c")
    says(page, "Then we can", "Ann ✓")  # which draws its paragraph again
    page.keyboard.press("x")
    expect(line(page, "wait")).to_have_text('wait."')


def test_speech_is_marked_split_and_joined(start, visit, jobs):
    page = visit(start())
    line(page, "Closed").click()
    page.keyboard.press("x")
    expect(line(page, "Closed")).to_have_count(0)
    select(page, "It means nothing at all,")
    page.click("text=Mark as speech")
    expect(line(page, "It means nothing")).to_have_text("It means nothing at all,")
    select(page, "can wait", caret=True)
    page.keyboard.press("b")
    expect(line(page, "can wait")).to_have_text('can wait."')
    line(page, "Ask the ferryman").click()
    page.keyboard.press("g")
    expect(page.locator("#notice")).to_contain_text("joined")
    page.click("text=Export…")
    page.click("text=A script")
    expect(page.locator("#notice")).to_contain_text("script.jsonl")
    texts = Sheet(jobs.out / "quotes.csv")["text"]
    assert texts[2:4] == ["Then we", "can wait."] and "Closed." not in texts
    assert texts[-2:] == ["It means nothing at all,", "Ask the ferryman. I shall."]
    rows = map(json.loads, (jobs.out / "script.jsonl").read_text("utf-8").splitlines())
    assert any("Closed" in row["text"] and row["speaker"] is None for row in rows)


def test_the_cast_is_mended(start, visit, jobs):
    page = visit(start())
    expect(person(page, "Ann")).to_contain_text("Is it late?")
    submit(person(page, "Ann"), "A better name", "Ann Reed")
    says(page, "Is it late", "Ann Reed")
    doubt = person(page, "Miss Reed").locator(".maybe")
    expect(doubt).to_contain_text("both are called Reed")
    doubt.get_by_text("Merge").click()
    says(page, "onerror", "Ann Reed")
    person(page, "Ann Reed").locator(".row", has_text="Miss Reed").get_by_text("Split off").click()
    says(page, "onerror", "Miss Reed was Ann Reed")
    submit(person(page, "Cal"), "The same person as", "bob")
    says(page, "What does", "Bob")
    submit(page, "A new character", "The ferryman")
    submit(person(page, "The ferryman"), "All chapters, or 1-3, 7", "2")
    expect(person(page, "The ferryman")).to_contain_text("narrates (chapter 2)")
    submit(page, "A new character", "ann reed")
    expect(page.locator("#notice.error")).to_contain_text("in the cast already")
    settled(page)
    cast = Sheet(jobs.out / "cast.csv")
    assert dict(zip(cast["name"], cast["aliases"], strict=True)) == {
        "Ann Reed": "Ann",
        "Bob": "Cal",
        "Miss Reed": "",
        "The ferryman": "I (chapter 2)",
    }


def test_tabs_and_tables_all_keep_each_others_edits(start, visit, jobs):
    server = start()
    one, other, sheet = visit(server), visit(server), Sheet(jobs.out / "quotes.csv")
    line(one, "For a while").click()
    one.locator("#likely button", has_text="Cal").click()
    says(other, "For a while", "Cal ✓")
    settled(one)
    sheet.set(0, speaker="Bob").save()  # it was opened before that edit
    for page in (one, other):
        says(page, "Is it late", "Bob ✓")
        says(page, "For a while", "Cal ✓")
    line(other, "For a while").click()
    other.locator("#likely button", has_text="Ann").click()
    says(one, "For a while", "Ann ✓")
    one.click("#undo")
    expect(one.locator("#notice.error")).to_contain_text("changed elsewhere")
    settled(one)
    (jobs.out / "quotes.csv").write_text("start,end,speaker\nsoon,late,Ann\n")
    expect(one.locator("#trouble")).to_contain_text("must be numbers")


def test_a_killed_server_loses_nothing_and_the_page_says_so(start, visit, jobs, voices):
    page = visit(server := start())
    line(page, "For a while").click()
    page.locator("#likely button", has_text="Cal").click()
    says(page, "For a while", "Cal ✓")
    server.send_signal(signal.SIGSTOP)
    page.locator("#likely button", has_text="Ann").click()
    expect(page.locator("#notice")).to_have_text("Saving…")
    server.kill()
    expect(page.locator("#trouble")).to_contain_text("The server is gone")
    page.keyboard.press("3")
    expect(page.locator("#notice.error")).to_contain_text("not saved")
    says(page, "For a while", "Cal ✓")
    says(visit(start()), "For a while", "Cal ✓")
    assert voices("attribute", jobs.path, "--out", jobs.out)[0] == 0
    assert Sheet(jobs.out / "quotes.csv").fixed == {3: "Cal"}


def test_stopping_writes_the_tables(start, visit, jobs):
    page = visit(server := start())
    line(page, "For a while").click()
    page.keyboard.press("c")
    says(page, "For a while", "Bob ✓")
    server.send_signal(signal.SIGINT)
    assert server.wait(60) == 0
    assert Sheet(jobs.out / "quotes.csv").fixed == {3: "Bob"}


def test_the_report_has_the_edits_and_links_back(start, visit, jobs):
    jobs.path.write_bytes(DEMO_STORY.with_suffix(".txt").read_bytes())
    page = visit(start())
    name = page.locator(".person .swatch").first.inner_text()
    submit(person(page, name), "A better name", "Someone New")
    expect(page.locator("#notice")).to_contain_text("Saved")
    with page.expect_popup() as opened:
        page.click("text=Report")
    report = opened.value
    expect(report.locator("body")).to_contain_text("Someone New")
    assert "Someone New" in pl.read_parquet(jobs.out / "quotes.parquet")["speaker"]
    report.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
    quoted = report.locator("blockquote", has=report.locator("a")).first
    opening = quoted.inner_text().split()[0]
    quoted.locator("a").click()
    expect(report.locator("mark.chosen").first).to_contain_text(opening)
    expect(report.locator("mark.chosen").first).to_be_in_viewport()
