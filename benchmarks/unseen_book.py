"""The shipped `voice` on a book outside PDNC: `python -m benchmarks.unseen_book TABLE`."""

import sys

from benchmarks.figures import MEASURES
from benchmarks.tables import header, row
from fictional_voices import evaluate, read_corpus
from fictional_voices.report.page import points


def main(table: str) -> None:
    gold = read_corpus(table)
    header("Chapterwise", "Queries", *MEASURES.values())
    for name in ("voice", "semantics"):
        found = evaluate(gold, name).row(0, named=True)
        row(f"`{name}`", found["queries"], *(points(found[measure]) for measure in MEASURES))


if __name__ == "__main__":
    main(*sys.argv[1:])
