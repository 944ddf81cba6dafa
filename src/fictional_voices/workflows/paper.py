"""The paper's four encoders beside its published figures."""

import polars as pl

from fictional_voices.errors import VoicesError
from fictional_voices.experiments.published import MODELS, paper_name, published
from fictional_voices.pipeline.defaults import default_params
from fictional_voices.pipeline.params import Params
from fictional_voices.report.page import points
from fictional_voices.workflows.evaluate import headlines, run_experiments
from fictional_voices.workflows.spaces import spaces


def run_paper(params: Params, quotes: pl.DataFrame) -> tuple[str, list[str]]:
    """A Markdown table, and why any encoder could not be run."""
    encoders, failures = {}, []
    for name in MODELS:
        try:
            if (
                name not in params.encoders
                or paper_name(params.encoders[name].model_dump()) != name
            ):
                raise VoicesError(f"encoders.{name}.model is not {MODELS[name]}")
            encoder = params.encoders[name].build()
            encoder.load()
            encoders[name] = encoder
        except VoicesError as error:
            failures.append(f"{name}: {error}")
    ours = {
        name: headlines(scores).rows_by_key("experiment", named=True, unique=True)
        for name, encoder in encoders.items()
        for scores in [run_experiments(quotes, spaces(quotes, encoder), default_params())]
    }
    lines = [
        "| Experiment | Encoder | CC, published | CC, same reading | CC, cosine | CC, matched "
        "| CQ, published | CQ |",
        "|---|---|---:|---:|---:|---:|---:|---:|",
    ]
    theirs = (
        published().filter(role="all").group_by("experiment", "paper_encoder", maintain_order=True)
    )
    for experiment, name, cc, cq in theirs.agg(pl.col("cc", "cq").mean()).rows():
        row = ours.get(name, {}).get(experiment, {})
        readings = (row.get(key) for key in ("cc_auc_dot", "cc_auc", "cc_auc_matched"))
        cells = " | ".join(map(points, (cc, *readings, cq, row.get("cq_auc"))))
        lines.append(f"| {experiment} | {name} | {cells} |")
    return "\n".join(lines), failures
