"""`network.csv`: who answers whom, and how often, as a table of edges."""

from collections import Counter
from itertools import pairwise
from pathlib import Path

import polars as pl

from fictional_voices.export.spoken_book import SpokenBook
from fictional_voices.storage.spreadsheet import write_csv

LONGEST_PAUSE = 600  # letters of narration, after which a line opens another conversation


def write_network(spoken: SpokenBook, folder: Path) -> None:
    people, answers = set(spoken.people), Counter[tuple[str, str]]()
    for said, answer in pairwise(spoken.lines):
        end, start = said.parts[-1][1], answer.parts[0][0]
        follows = start - end <= LONGEST_PAUSE and spoken.chapter_at(start) == spoken.chapter_at(
            end - 1
        )
        if follows and len({said.speaker, answer.speaker} & people) == 2:
            answers[answer.speaker, said.speaker] += 1
    rows = [(*pair, times, "Directed") for pair, times in answers.most_common()]
    columns = {"Source": str, "Target": str, "Weight": int, "Type": str}
    write_csv(folder / "network.csv", pl.DataFrame(rows, columns, orient="row"))
