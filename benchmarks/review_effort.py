"""How right the newer novels are as a simulated user answers the review page's questions.

python -m benchmarks.review_effort [CURVE.svg]
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from matplotlib.figure import Figure

from benchmarks.simulated_user import SimulatedUser
from benchmarks.tables import header, row
from fictional_voices.attribution.benchmark.annotated import FOLDS, NEWER, read_annotated
from fictional_voices.attribution.benchmark.trial import mark_speakers
from fictional_voices.corrections.store import Store
from fictional_voices.review.desk import Desk, quick_guesses
from fictional_voices.review.questions import errors_left
from fictional_voices.storage.folders import STORE
from fictional_voices.workflows.review import BookJobs

PDNC = Path("data/pdnc")
STEPS = range(0, 22, 2)  # checks, as a percentage of the gold quotes


def wrong(draft, gold):
    people = {name: index for index, name in enumerate(draft.people)}
    speakers = np.array([people.get(line.speaker, len(people)) for line in draft.lines.values()])
    quotes = [line.parts for line in draft.lines.values()]
    return (~mark_speakers(gold, quotes, speakers, len(people))["right"]).sum()


def review(work, out):
    """At each step: the quotes that are wrong, and the errors that the page thinks are left.

    The user pauses at each step, so that the model reads the whole book again.
    """
    gold = read_annotated(PDNC, work)
    jobs = BookJobs(out, Path(f"{work}.txt"), gold.book)
    jobs.prepare()
    desk = Desk(Store(out / STORE), gold.book.text)
    user, curve = SimulatedUser(desk, gold), [(wrong(desk.draft, gold), errors_left(desk.draft))]
    user.check_cast()
    attribution = jobs.revise()
    for step in STEPS[1:]:
        desk.catch_up()
        while user.checks < step * len(gold.quotes) // 100:
            user.answer()
            desk.take(quick_guesses(desk.draft, attribution))
        attribution = jobs.revise()
        desk.catch_up()
        curve.append((wrong(desk.draft, gold), errors_left(desk.draft)))
    return len(gold.quotes), user.cast_changes, np.array(curve)


def draw(right, path):
    figure = Figure((6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    for work, curve in right.items():
        axes.plot(
            STEPS, curve, label=work, **{"color": "black", "lw": 2.5} if work == "All" else {}
        )
    axes.set(xlabel="Checks, as % of the quotes", ylabel="Quotes right, %", xticks=STEPS)
    axes.legend(frameon=False, fontsize=8, ncols=2, loc="lower right")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def main(path=None):
    header("Right, after checks of", "Quotes", "Changes to the cast", *(f"{n}%" for n in STEPS))
    found, right = {}, {}
    for work in [*FOLDS[NEWER], "All"]:
        with TemporaryDirectory() as out:
            whole = [sum(column) for column in zip(*found.values(), strict=True)]
            found[work] = whole if work == "All" else review(work, Path(out))
        quotes, changes, curve = found[work]
        right[work] = 100 - 100 * curve[:, 0] / quotes
        row(work, quotes, changes, *(f"{share:.1f}" for share in right[work]))
    row("Errors", "", "", *(f"{count:.0f}" for count in curve[:, 0]))
    row("The page's estimate", "", "", *(f"{count:.0f}" for count in curve[:, 1]))
    if path:
        draw(right, path)


if __name__ == "__main__":
    main(*sys.argv[1:])
