"""Tables that go beyond the paper: intervals, paired tests, and complementary encoders."""

from itertools import combinations
from typing import Any

import polars as pl

from fictional_voices.experiments.scoring.auc import RECALL_AT
from fictional_voices.experiments.summaries import overall
from fictional_voices.experiments.uncertainty import ALPHA
from fictional_voices.report.experiments.results import MEASURE_NAMES, Results
from fictional_voices.report.page import points
from fictional_voices.report.table import Table


def with_interval(mean: float | None, low: float | None, high: float | None) -> str:
    return points(mean) if low is None else f"{points(mean)} [{points(low)}, {points(high)}]"


def readings_table(results: Results, experiment: str) -> Table:
    data = results.estimates.filter(experiment=experiment)
    counts = results.works.filter(experiment=experiment, encoder=next(iter(results.models)))
    return Table(
        f"{experiment}_intervals",
        f"Every reading, with controls: {experiment}",
        "AUC in points, with a 95% bootstrap interval over authors where there are five or "
        f"more. The matched reading keeps {counts['matched_queries'].sum():,} of "
        f"{counts['queries'].sum():,} queries.",
        ["Encoder", *MEASURE_NAMES.values()],
        [
            [results.label(name), *(with_interval(*e) for e in rows["mean", "low", "high"].rows())]
            for (name,), rows in data.group_by("encoder", maintain_order=True)
        ],
        data,
    )


def retrieval_table(results: Results, experiment: str) -> Table:
    names = {"mrr": "MRR", **{f"recall_at_{k}": f"Recall at {k}" for k in RECALL_AT}}
    names |= {f"{key}_dot": f"{name}, paper's reading" for key, name in names.items()}
    data = overall(results.scores.filter(experiment=experiment), ["encoder"])
    data = data.select("encoder", *names)
    return Table(
        f"{experiment}_retrieval",
        f"Finding the speaker: {experiment}",
        "In points. MRR is the mean of one over the right character's rank, and recall how often "
        "they rank that high. By cosine, which favours those who talk a lot, unless marked.",
        ["Encoder", *names.values()],
        [[results.label(encoder), *map(points, values)] for encoder, *values in data.rows()],
        data,
    )


def tests(results: Results, experiment: str) -> Table:
    data = results.tests[experiment]
    return Table(
        f"{experiment}_tests",
        f"Paired tests: {experiment}",
        "Difference in points with its 95% interval. p is from swapping the two encoders "
        f"author by author, with Holm's correction for these {len(data)} comparisons. With "
        "too few authors, no difference could pass, however large.",
        ["Measure", "Higher", "Lower", "Difference", "p", f"At {ALPHA}"],
        [
            [
                MEASURE_NAMES[row["measure"]],
                results.label(row["higher"]),
                results.label(row["lower"]),
                with_interval(row["difference"], row["low"], row["high"]),
                "–" if row["p_holm"] is None else f"{row['p_holm']:.3f}",
                row["verdict"],
            ]
            for row in data.iter_rows(named=True)
        ],
        data,
        text_columns=3,
    )


def complements(results: Results, experiment: str) -> Table:
    scores = results.scores.filter(experiment=experiment)
    works = results.works.filter(experiment=experiment)
    rows: list[tuple[Any, ...]] = []
    for a, b in combinations(results.readers, 2):
        hit_a, hit_b = (scores.filter(encoder=e)["recall_at_1"].to_numpy() for e in (a, b))
        shares = (hit_a * hit_b, hit_a * (1 - hit_b), (1 - hit_a) * hit_b)
        lead = works.filter(encoder=a)["cq_auc"] - works.filter(encoder=b)["cq_auc"]
        wins = (int((lead > 0).sum()), int((lead < 0).sum()))
        rows.append((results.label(a), results.label(b), *(s.mean() for s in shares), *wins))
    names = ["a", "b", "both", "only_a", "only_b", "works_a_leads", "works_b_leads"]
    return Table(
        f"{experiment}_complements",
        f"Where two encoders complement each other: {experiment}",
        "The percentage of queries whose own speaker is ranked first (by cosine), and the "
        "number of works in which each encoder has the higher CQ.",
        ["A", "B", "Both right", "Only A", "Only B", "A leads in", "B leads in"],
        [[*row[:2], *map(points, row[2:5]), *map(str, row[5:])] for row in rows],
        pl.DataFrame(rows, schema=names, orient="row"),
        text_columns=2,
    )
