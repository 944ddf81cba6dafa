"""The paper's tables and appendices, beside its published values."""

from dataclasses import replace
from typing import Any

import polars as pl

from fictional_voices.experiments.published import SET_SIZES
from fictional_voices.experiments.summaries import overall
from fictional_voices.report.experiments.results import MEASURE_NAMES, Results
from fictional_voices.report.page import points
from fictional_voices.report.table import Table

_SIZES = {
    "queries": "Queries",
    "queries_per_work": "Queries a work",
    "share_with_query": "Share of characters with a query",
    "quotes_per_query": "Quotes a query",
    "character_targets": "Character targets",
    "quote_targets": "Quote targets",
}
_NUMBERS = {"chapterwise": "Table 2", "explicit": "Table 3"}


def _spread(mean: float | None, std: float | None) -> str:
    return points(mean) if mean is None else f"{points(mean)} ({points(std)})"


def _columns(results: Results) -> dict[str, str]:
    if results.is_pdnc:
        return {"published_cc": "CC, published", **MEASURE_NAMES, "published_cq": "CQ, published"}
    return MEASURE_NAMES


def set_sizes_table(results: Results) -> Table:
    columns: dict[str, Any] = {}
    for experiment, sizes in results.set_sizes.items():
        columns[experiment] = {key: (sizes[key], sizes.get(f"{key}_std")) for key in _SIZES}
        if results.is_pdnc and experiment in SET_SIZES:
            columns[f"{experiment}, published"] = SET_SIZES[experiment]

    def cell(mean: float | None, std: float | None) -> str:
        return "–" if mean is None else f"{mean:,}" if std is None else f"{mean:.2f} ({std:.2f})"

    data = [(name, key, *column[key]) for name, column in columns.items() for key in _SIZES]
    schema = {"experiment": str, "statistic": str, "mean": float, "std": float}
    return Table(
        "set_sizes",
        "Queries and targets",
        "Mean (standard deviation) over works.",
        ["", *columns],
        [[label, *(cell(*c[key]) for c in columns.values())] for key, label in _SIZES.items()],
        pl.DataFrame(data, schema=schema, orient="row"),
        in_paper="Table 1",
    )


def _beside_published(results: Results, experiment: str, role: str = "all") -> pl.DataFrame:
    scores = results.scores.filter(experiment=experiment)
    ours = overall(scores if role == "all" else scores.filter(role=role), ["encoder"])
    theirs = results.published(experiment, role).select(
        "encoder", "paper_encoder", pl.col("^c[cq].*$").name.prefix("published_")
    )
    both = ours.join(theirs, on="encoder", how="full", coalesce=True, maintain_order="left_right")
    labels = [
        results.label(encoder) if encoder else f"{name} (published only)"
        for encoder, name in both.select("encoder", "paper_encoder").rows()
    ]
    return both.select(
        pl.Series("encoder", labels, pl.String),
        pl.lit(role).alias("role"),
        pl.col("^c[cq]_auc.*$"),
        pl.col("^published_.*$"),
    )


def _auc_table(results: Results, name: str, title: str, data: pl.DataFrame, roles: bool) -> Table:
    columns = _columns(results)
    first = ["encoder", "role"] if roles else ["encoder"]
    rows = [
        [*(row[key] for key in first), *(_spread(row[c], row[f"{c}_std"]) for c in columns)]
        for row in data.iter_rows(named=True)
    ]
    caption = "AUC in points: mean (standard deviation) over works."
    header = [*map(str.title, first), *columns.values()]
    return Table(name, title, caption, header, rows, data, len(first))


def auc_table(results: Results, experiment: str) -> Table:
    data = _beside_published(results, experiment)
    table = _auc_table(results, experiment, f"Scores: {experiment}", data, False)
    return replace(table, in_paper=_NUMBERS.get(experiment, ""))


def per_role_table(results: Results, experiment: str) -> Table:
    roles = results.scores.filter(experiment=experiment)["role"].unique().sort(descending=True)
    data = pl.concat(_beside_published(results, experiment, role) for role in roles)
    return _auc_table(results, f"{experiment}_per_role", f"By role: {experiment}", data, True)


def _explicit_shares(quotes: pl.DataFrame) -> pl.DataFrame:
    kind = pl.col("quote_type")
    share = pl.when(kind.count() > 0).then(kind.eq_missing("explicit").mean())
    return quotes.filter(pl.col("role") != "minor").group_by("work").agg(explicit=share)


def per_work_table(results: Results, experiment: str) -> Table:
    works = results.works.filter(experiment=experiment)
    works = works.join(_explicit_shares(results.quotes), "work", "left", maintain_order="left")
    encoders, rows = results.readers, []
    for _, work in works.group_by("work", maintain_order=True):
        scores = work.rows_by_key("encoder", named=True, unique=True)
        cells = [
            " / ".join(points(scores[encoder][m]) for m in ("cc_auc", "cc_auc_matched", "cq_auc"))
            for encoder in encoders
        ]
        rows.append(
            [work["title"][0], str(work["queries"][0]), points(work["explicit"][0]), *cells]
        )
    return Table(
        f"{experiment}_per_work",
        f"By work: {experiment}",
        "CC by cosine / matched CC / CQ, in points. Explicit is the percentage of quotes "
        "whose speaker is named beside them, minor characters' left out, as in the paper.",
        ["Work", "Queries", "Explicit", *map(results.label, encoders)],
        rows,
        works,
    )


def curves(results: Results, experiment: str) -> Table:
    ours = overall(results.scores.filter(experiment=experiment), ["encoder"])
    theirs = results.published(experiment).select(
        "encoder", "n", published_cc="cc", published_cq="cq"
    )
    data = ours.join(theirs, on=["encoder", "n"], how="left", maintain_order="left")
    columns = _columns(results)
    return Table(
        experiment,
        f"The values in the figure: {experiment}",
        "AUC in points, by the most quotes in a query (n).",
        ["Encoder", "n", *columns.values()],
        [
            [results.label(row["encoder"]), str(row["n"]), *(points(row[c]) for c in columns)]
            for row in data.iter_rows(named=True)
        ],
        data.select("encoder", "n", *columns),
    )
