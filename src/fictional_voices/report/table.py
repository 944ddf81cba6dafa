"""A table as a reader sees it, with the numbers behind it."""

import re
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from fictional_voices.storage.files import write_text
from fictional_voices.storage.spreadsheet import write_csv

_LATEX = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "–": "--",
    "[": "{[}",
    **{special: f"\\{special}" for special in "&%$#_{}"},
}


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    caption: str
    header: list[str]
    rows: list[list[str]]
    data: pl.DataFrame
    text_columns: int = 1

    def latex(self) -> str:
        """A `table` environment; it needs the booktabs package."""

        def line(cells: list[str]) -> str:
            return " & ".join(map(_escape, cells)) + r" \\"

        columns = "l" * self.text_columns + "r" * (len(self.header) - self.text_columns)
        return "\n".join(
            [
                r"\begin{table}\centering\small",
                rf"\begin{{tabular}}{{{columns}}}",
                r"\toprule",
                line(self.header),
                r"\midrule",
                *map(line, self.rows),
                r"\bottomrule",
                r"\end{tabular}",
                rf"\caption{{{_escape(f'{self.title}. {self.caption}')}}}",
                "\\end{table}\n",
            ]
        )

    def write(self, folder: Path) -> None:
        write_csv(folder / f"{self.name}.csv", self.data)
        write_text(folder / f"{self.name}.tex", self.latex())


def _escape(text: str) -> str:
    return re.sub(".", lambda match: _LATEX.get(match[0], match[0]), text)
