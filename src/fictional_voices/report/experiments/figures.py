"""The report's figures, as SVG. Marker and line style repeat whatever colour says."""

import io
from dataclasses import dataclass
from typing import Any

import matplotlib
import numpy as np
import polars as pl
from matplotlib.figure import Figure as Canvas

from fictional_voices.experiments.summaries import overall, per_work
from fictional_voices.experiments.uncertainty import interval
from fictional_voices.fiction.quote_table import about_works
from fictional_voices.report.experiments.results import MEASURE_NAMES, Results

_COLOURS = (
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#CC79A7",
    "#E69F00",
    "#56B4E9",
    "#000000",
)  # Okabe-Ito
_MARKERS = "osD^vP*Xh"
_MOST_WORKS = 60  # in one figure: the highest and the lowest
_GREY = "#6b6b6b"
_STYLE: Any = {
    "svg.hashsalt": "fictional-voices",  # the same bytes on every run
    "font.size": 10,
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
}


@dataclass(frozen=True)
class Figure:
    name: str
    description: str
    svg: str


def _svg(canvas: Canvas) -> str:
    out = io.StringIO()
    canvas.savefig(out, format="svg", metadata={"Date": None, "Creator": None})
    return out.getvalue()


def _look(results: Results, encoder: str) -> tuple[str, str]:
    index = list(results.models).index(encoder)
    colour = _GREY if results.is_control(encoder) else _COLOURS[index % len(_COLOURS)]
    return colour, _MARKERS[index % len(_MARKERS)]


def readings_figure(results: Results, experiment: str, measures: list[str], name: str) -> Figure:
    """A dot and its interval for each encoder, a panel a measure."""
    encoders = list(results.models)
    with matplotlib.rc_context(_STYLE):
        size = (1.7 + 2.6 * len(measures), 1.1 + 0.33 * len(encoders))
        canvas = Canvas(size, layout="constrained")
        panels = canvas.subplots(1, len(measures), sharey=True, squeeze=False)[0]
        for axes, measure in zip(panels, measures, strict=True):
            for y, encoder in enumerate(encoders):
                found = results.estimate(experiment, encoder, measure)
                if found["mean"] is None:
                    continue
                colour, marker = _look(results, encoder)
                mean, low, high = (
                    100 * (found[k] or found["mean"]) for k in ("mean", "low", "high")
                )
                axes.plot([low, high], [y, y], color=colour)
                axes.plot(mean, y, marker=marker, color=colour)
                axes.annotate(f"{mean:.1f}", (high, y), (6, -3.5), textcoords="offset points")
            axes.axvline(50, color=_GREY, linewidth=0.7, linestyle=":")
            axes.set(title=MEASURE_NAMES[measure], xlabel="AUC (50 is chance)", xlim=(40, 104))
        panels[0].set_yticks(range(len(encoders)), map(results.label, encoders))
        panels[0].set_ylim(len(encoders) - 0.4, -0.6)
        titles = "; ".join(MEASURE_NAMES[measure] for measure in measures)
        return Figure(name, f"{titles} for each encoder, {experiment}", _svg(canvas))


def works_figure(results: Results, experiment: str, measure: str) -> Figure:
    """A row a work, in the order of the first encoder's scores, and a dot for each encoder."""
    works = results.works.filter(experiment=experiment).drop_nulls(measure)
    order = works.group_by("work", "title").agg(pl.col(measure).first()).sort(measure, "work")
    if len(order) > _MOST_WORKS:
        order = pl.concat([order.head(_MOST_WORKS // 2), order.tail(_MOST_WORKS // 2)])
    works = works.join(order.select("work").with_row_index("y"), on="work", maintain_order="left")
    with matplotlib.rc_context(_STYLE):
        canvas = Canvas((5.2, 1.6 + 0.21 * len(order)), layout="constrained")
        axes = canvas.subplots()
        for encoder in results.readers:
            rows, (colour, marker) = works.filter(encoder=encoder), _look(results, encoder)
            label = results.label(encoder)
            axes.plot(100 * rows[measure], rows["y"], marker, color=colour, ms=4.5, label=label)
        titles = [title[:30] + "…" * (len(title) > 30) for title in order["title"]]
        axes.set_yticks(range(len(order)), titles, fontsize=9)
        axes.grid(axis="y", color="#e8e8e8")
        axes.axvline(50, color=_GREY, linewidth=0.7, linestyle=":")
        axes.set(title=MEASURE_NAMES[measure], xlabel="AUC (50 is chance)", ylim=(-1, len(order)))
        canvas.legend(loc="outside lower center", ncols=4, frameon=False, fontsize=9)
        description = f"{MEASURE_NAMES[measure]} in each work, {experiment}"
        return Figure(f"{experiment}_{measure}_per_work", description, _svg(canvas))


def curve(results: Results, experiment: str, measure: str) -> Figure:
    """One panel of the paper's Figure 2."""
    scores = results.scores.filter(experiment=experiment)
    table = overall(scores, ["encoder"]).sort("n")
    works = per_work(scores, ["encoder"]).join(about_works(results.quotes), on="work")
    paper = {"cc_auc_dot": "cc", "cq_auc": "cq"}.get(measure)
    with matplotlib.rc_context(_STYLE):
        canvas = Canvas((4.3, 4.4), layout="constrained")
        axes = canvas.subplots()
        for encoder in results.models:
            rows = table.filter(encoder=encoder).drop_nulls(measure)
            colour, marker = _look(results, encoder)
            if len(rows):
                label = results.label(encoder)
                axes.plot(rows["n"], 100 * rows[measure], color=colour, marker=marker, label=label)
            if len(rows) and encoder in results.readers:
                sized = (works.filter(encoder=encoder, n=n) for n in rows["n"])
                band = [interval(w[measure], w["author"], results.settings) for w in sized]
                if all(band):
                    low, high = 100 * np.array(band).T
                    axes.fill_between(rows["n"], low, high, color=colour, alpha=0.1, linewidth=0)
        theirs = results.published(experiment).partition_by("paper_encoder") if paper else []
        for rows, marker in zip(theirs, "sPXh", strict=False):
            ours = rows["encoder"][0]
            axes.plot(
                rows["n"],
                100 * rows[str(paper)],
                color=_look(results, ours)[0] if ours else "#999999",
                linestyle="--",
                linewidth=1,
                marker=marker,
                markerfacecolor="white",
                zorder=1,
                label=f"{rows['paper_encoder'][0]}, published",
            )
        sizes = table["n"].unique().sort().to_list()
        axes.set(
            xscale="log", xlabel="Quotes in the query", ylabel="AUC", title=MEASURE_NAMES[measure]
        )
        axes.set_xticks(sizes, map(str, sizes))
        axes.minorticks_off()
        if axes.lines:
            canvas.legend(loc="outside lower center", ncols=2, frameon=False, fontsize=9)
        description = f"{MEASURE_NAMES[measure]} by the number of quotes in the query"
        return Figure(f"{experiment}_{measure}", description, _svg(canvas))
