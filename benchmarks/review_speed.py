"""How soon the review page is usable, shows an edit, and shows the lines that it revises.

python -m benchmarks.review_speed NOVEL
"""

import shutil
import signal
import subprocess
import sys
import time
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

# From a key to the frame after the server's message: the first has the edit, and the next
# that has other lines has the revision.
_PRESS = """async (key) => {
  const { events } = await import("./state.js");
  const start = performance.now(), times = [];
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const sent = new Promise((done) => events.addEventListener("message", function seen({ detail }) {
    if (!detail.draft.lines.length && !detail.draft.gone.length) return;
    times.push(painted().then(() => performance.now() - start));
    if (times.length == 2) done(events.removeEventListener("message", seen));
  }));
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  await sent;
  return Promise.all(times);
}"""


def answers(page, key, count, pause):
    times = []
    for _ in range(count):
        page.keyboard.press("n")
        page.wait_for_timeout(1000 * pause)
        times.append(page.evaluate(_PRESS, key))
    return times


def show(label, times):
    shown, revised = zip(*times, strict=True)
    print(
        f"| {label} | {median(shown):.0f} ms; {max(shown):.0f} at most "
        f"| {median(revised):.0f} ms; {max(revised):.0f} at most |"
    )


def main(novel):
    voices = [sys.executable, "-m", "fictional_voices"]
    with TemporaryDirectory() as out, sync_playwright() as playwright:
        subprocess.run([*voices, "attribute", novel, "--out", out], check=True)
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        start = time.perf_counter()
        command = [*voices, "review", novel, "--out", out, "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                page.goto(server.stdout.readline().split()[1])
                listening = time.perf_counter() - start
                page.wait_for_selector(".person")
                print(f"Served in {listening:.1f} s; usable in {time.perf_counter() - start:.1f} s")
                page.wait_for_selector("text=up to date", timeout=120_000)
                print(f"The model is ready in {time.perf_counter() - start:.1f} s")
                print("| Edit | Saved and shown | Revised lines shown |\n|---|---|---|")
                show("An answer each second", answers(page, "2", 20, 1))
                show("One each 3 s, while the whole book is read again", answers(page, "2", 15, 3))
                show("Not speech", answers(page, "x", 5, 1))
            finally:
                server.send_signal(signal.SIGINT)


if __name__ == "__main__":
    main(sys.argv[1])
