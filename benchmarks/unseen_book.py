"""The shipped models on a book outside PDNC: `python -m benchmarks.unseen_book BOOK TABLE`."""

import sys
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np

from benchmarks.figures import MEASURES
from benchmarks.tables import header, row
from fictional_voices import evaluate, read_corpus
from fictional_voices.attribution.attributor import attribute_quotes
from fictional_voices.attribution.benchmark.accuracy import FEWEST_SCORED_QUOTES, pair_off
from fictional_voices.attribution.cast.propose import propose_cast
from fictional_voices.attribution.dialogue import read_dialogue
from fictional_voices.attribution.speakers.model import SpeakerModel
from fictional_voices.report.page import points


def letters(text: str) -> str:
    return "".join(filter(str.isalpha, text)).lower()[:40]


def main(book_file: str, table: str) -> None:
    gold = read_corpus(table)
    header("Chapterwise", "Queries", *MEASURES.values())
    for name in ("voice", "semantics"):
        found = evaluate(gold, name).row(0, named=True)
        row(f"`{name}`", found["queries"], *(points(found[measure]) for measure in MEASURES))

    book, quotes = read_dialogue(Path(book_file))
    cast = propose_cast(book.text, quotes)
    index = {person.name: i for i, person in enumerate(cast)}
    speakers = attribute_quotes(SpeakerModel.read(), "book", book, quotes, cast, {})["speaker"]
    # The table has a row for each part of a quote, and no offsets: align them by their words.
    parts = [
        (letters(book.text[a:b]), who)
        for q, who in zip(quotes, speakers, strict=True)
        for a, b in q
    ]
    matcher = SequenceMatcher(None, list(map(letters, gold["text"])), [p for p, _ in parts], False)
    predicted, aligned = np.full(len(gold), len(cast)), np.zeros(len(gold), bool)
    for i, j, size in matcher.get_matching_blocks():
        predicted[i : i + size] = [index.get(who, len(cast)) for _, who in parts[j : j + size]]
        aligned[i : i + size] = True
    _, truth, counts = np.unique(gold["speaker"].to_list(), return_inverse=True, return_counts=True)
    right, scored = (
        pair_off(predicted, truth, len(cast)) == truth,
        counts[truth] >= FEWEST_SCORED_QUOTES,
    )
    header("Attribution, proposed cast", "Rows", "Accuracy")
    for name, rows in (
        ("Speakers with 10 rows or more", scored),
        ("Of those, found", scored & aligned),
    ):
        row(name, rows.sum(), points(right[rows].mean()))


if __name__ == "__main__":
    main(*sys.argv[1:])
