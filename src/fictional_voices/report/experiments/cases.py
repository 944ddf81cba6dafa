"""From a figure down to its quotes: who is hard to tell apart, and who is taken for whom."""

import polars as pl

from fictional_voices.report.experiments.results import Results
from fictional_voices.report.page import points
from fictional_voices.report.table import Table

_SHOWN = 10
_FEWEST_QUERIES = 3
_LONGEST_LINE = 200  # letters


def _named(results: Results, experiment: str, encoder: str) -> pl.DataFrame:
    """Its queries, with titles and names as a reader knows them, and no groups or unknowns."""
    people = results.quotes.filter("character").unique(["work", "speaker"], keep="first")
    rivals = people.select("work", rival="speaker", rival_name="name")
    return (
        results.scores.filter(experiment=experiment, encoder=encoder)
        .join(people["work", "speaker", "name", "title"], on=["work", "speaker"])
        .join(rivals, on=["work", "rival"], how="left")
        .sort("work", "speaker", "chapter")
    )


def extremes(results: Results, experiment: str, encoder: str) -> list[Table]:
    data = (
        _named(results, experiment, encoder)
        .group_by("work", "title", "speaker", "name")
        .agg(pl.len().alias("queries"), pl.col("cq_auc", "cc_auc_matched", "recall_at_1").mean())
        .filter(pl.col("queries") >= _FEWEST_QUERIES)
        .sort("cq_auc", "work", "speaker")
    )
    shown = min(_SHOWN, len(data) // 2)
    return [
        Table(
            f"{experiment}_{kind}",
            f"The {kind} characters: {experiment}, {results.label(encoder)}",
            f"By CQ, among the {len(data):,} with {_FEWEST_QUERIES} queries or more. In points.",
            ["Character", "Work", "Queries", "CQ", "CC, matched", "Ranked first"],
            [
                [name, title, str(queries), *map(points, figures)]
                for _, title, _, name, queries, *figures in rows.rows()
            ],
            rows,
            text_columns=2,
        )
        for kind, rows in (("hardest", data.head(shown)), ("easiest", data.reverse().head(shown)))
    ]


def confusions(results: Results, experiment: str, encoder: str) -> Table:
    lines = results.quotes.select(misleading_quote="quote_id", line="text")
    data = (
        _named(results, experiment, encoder)
        .with_columns(queries=pl.len().over("work", "speaker"))
        .filter(pl.col("margin") < 0)
        .drop_nulls("rival_name")
        .sort("margin", maintain_order=True)
        .group_by("work", "title", "speaker", "name", "rival", "rival_name", "queries")
        .agg(pl.len().alias("mistaken"), pl.col("chapter", "misleading_quote").first())
        .join(lines, on="misleading_quote")
        .sort(-pl.col("mistaken").cast(int), "queries", "work", "speaker", "rival")
        .head(_SHOWN)
    )
    return Table(
        f"{experiment}_confusions",
        f"Who is taken for whom: {experiment}, {results.label(encoder)}",
        "Queries in which another character ranks first, by cosine. The line is the one that "
        "most favours them in the worst such query.",
        ["Character", "Taken for", "Work", "Queries", "A line that misled"],
        [
            [
                row["name"],
                row["rival_name"],
                row["title"],
                f"{row['mistaken']} of {row['queries']}",
                row["line"][:_LONGEST_LINE] + "…" * (len(row["line"]) > _LONGEST_LINE),
            ]
            for row in data.iter_rows(named=True)
        ],
        data,
        text_columns=3,
        ends_in_prose=True,
    )
