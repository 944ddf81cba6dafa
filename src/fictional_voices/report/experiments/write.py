"""Write the page, with its tables as CSV and LaTeX and its figures as SVG."""

from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path

from fictional_voices.experiments.uncertainty import TESTED
from fictional_voices.report.experiments import cases, comparisons, figures, paper_tables
from fictional_voices.report.experiments.findings import findings
from fictional_voices.report.experiments.results import MEASURE_NAMES, Results
from fictional_voices.report.page import render
from fictional_voices.storage.files import write_text


def write_experiments(results: Results, folder: Path, departures: Sequence[str] = ()) -> None:
    """`departures` are the ways in which this run is not the paper's protocol."""
    every = results.experiments
    sized = [experiment for experiment in every if results.has_sizes(experiment)]
    plain = [experiment for experiment in every if experiment not in sized]
    first = [(experiment, encoder) for experiment in plain[:1] for encoder in results.readers[:1]]
    tables = {
        "paper": [paper_tables.set_sizes_table(results)]
        + [paper_tables.auc_table(results, experiment) for experiment in plain],
        "curves": [paper_tables.curves(results, experiment) for experiment in sized],
        "readings": [comparisons.readings_table(results, experiment) for experiment in every],
        "retrieval": [comparisons.retrieval_table(results, experiment) for experiment in plain],
        "cases": [
            table
            for of in first
            for table in (cases.confusions(results, *of), *cases.extremes(results, *of))
        ],
        "tests": [comparisons.tests(results, experiment) for experiment in every],
        "complements": [comparisons.complements(results, experiment) for experiment in plain],
        "appendices": [
            table(results, experiment)
            for table in (paper_tables.per_work_table, paper_tables.per_role_table)
            for experiment in plain
        ],
    }
    tables = {section: [t for t in found if t.rows] for section, found in tables.items()}
    pictures = {
        "curves": [figures.curve(results, e, m) for e in sized for m in MEASURE_NAMES],
        "readings": [
            figures.readings_figure(results, e, [m], f"{e}_{m}_intervals")
            for e in every[:1]
            for m in MEASURE_NAMES
        ],
        "works": [
            figures.works_figure(results, experiment, measure)
            for experiment, _ in first
            for measure in ("cc_auc_matched", "cq_auc")
            if results.works.filter(experiment=experiment).drop_nulls(measure)["work"].n_unique()
            > 1
        ],
        "summary": [
            figures.readings_figure(results, e, list(TESTED), "summary") for e in every[:1]
        ],
    }
    for table in (table for section in tables.values() for table in section):
        table.write(folder / "tables")
    for figure in (figure for section in pictures.values() for figure in section):
        write_text(folder / "figures" / f"{figure.name}.svg", figure.svg)
    page = render(
        "experiments.html",
        results=results,
        departures=departures,
        findings=findings(results),
        tables=tables,
        figures=pictures,
        embed=lambda svg: "data:image/svg+xml;base64," + b64encode(svg.encode()).decode(),
    )
    write_text(folder / "report.html", page)
