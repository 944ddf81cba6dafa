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
    "|": r"\textbar{}",
    "[": "{[}",
    "*": "{*}",
    "\n": " ",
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
    ends_in_prose: bool = False  # its last column wraps
    in_paper: str = ""  # for the page alone: in LaTeX, a table gets its document's own number

    def latex(self) -> str:
        """A `table` environment; it needs booktabs, and with graphicx it fits the line."""

        def line(cells: list[str]) -> str:
            return " & ".join(map(_escape, cells)) + r" \\"

        columns = "l" * self.text_columns + "r" * (len(self.header) - self.text_columns)
        if self.ends_in_prose:
            columns = columns[:-1] + r"p{0.4\linewidth}"
        return "\n".join(
            [
                r"\begin{table}\centering\small",
                rf"\sbox0{{\begin{{tabular}}{{{columns}}}",
                r"\toprule",
                line(self.header),
                r"\midrule",
                *map(line, self.rows),
                r"\bottomrule",
                r"\end{tabular}}",
                r"\ifdefined\resizebox\ifdim\wd0>\linewidth",
                r"\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi\fi\usebox0",
                rf"\caption{{{_escape(f'{self.title}. {self.caption}')}}}",
                rf"\label{{tab:{self.name}}}",
                "\\end{table}\n",
            ]
        )

    def write(self, folder: Path) -> None:
        write_csv(folder / f"{self.name}.csv", self.data)
        write_text(folder / f"{self.name}.tex", self.latex())


def _escape(text: str) -> str:
    return re.sub("(?s).", lambda match: _LATEX.get(match[0], match[0]), text)
