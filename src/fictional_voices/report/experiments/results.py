"""A study's results, as the report's tables, figures and findings draw on them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import polars as pl

from fictional_voices.encoders.controls import CONTROLS
from fictional_voices.experiments.published import PDNC_SIZE, paper_name, published
from fictional_voices.experiments.summaries import work_means
from fictional_voices.experiments.uncertainty import Reporting, interval, paired_tests
from fictional_voices.fiction.quote_table import about_works

MEASURE_NAMES = {
    "cc_auc_dot": "CC, paper's reading",
    "cc_auc": "CC, cosine",
    "cc_auc_matched": "CC, matched",
    "cq_auc": "CQ",
}


@dataclass(frozen=True)
class Results:
    scores: pl.DataFrame  # one row a query, with `experiment` and `encoder`
    quotes: pl.DataFrame
    set_sizes: Mapping[str, Mapping[str, Any]]  # by experiment
    models: Mapping[str, Mapping[str, object]]  # provenance, by encoder
    settings: Reporting

    @property
    def experiments(self) -> list[str]:
        """Those that have a query."""
        return self.scores["experiment"].unique(maintain_order=True).to_list()

    @property
    def is_pdnc(self) -> bool:
        return (self.quotes["work"].n_unique(), len(self.quotes)) == PDNC_SIZE

    def is_control(self, encoder: str) -> bool:
        return self.models[encoder].get("family") in CONTROLS

    @property
    def readers(self) -> list[str]:
        """The encoders that are not controls."""
        return [encoder for encoder in self.models if not self.is_control(encoder)]

    def has_sizes(self, experiment: str) -> bool:
        return self.scores.filter(experiment=experiment)["n"].count() > 0

    def published(self, experiment: str, role: str = "all") -> pl.DataFrame:
        """The paper's rows, each with the `encoder` that reproduces it here, or null."""
        ours = {paper_name(model): name for name, model in reversed(list(self.models.items()))}
        rows = published().filter(pl.lit(self.is_pdnc), experiment=experiment, role=role)
        names = [ours.get(name) for name in rows["paper_encoder"]]
        return rows.with_columns(encoder=pl.Series(names, dtype=pl.String))

    @cached_property
    def works(self) -> pl.DataFrame:
        """One row an experiment, encoder and work; with several query sizes, their mean."""
        return work_means(self.scores, about_works(self.quotes), ["experiment", "encoder"])

    @cached_property
    def estimates(self) -> pl.DataFrame:
        rows = [
            (*key, m, works[m].mean(), works[m].std(ddof=0), *(bounds or (None, None)))
            for key, works in self.works.group_by("experiment", "encoder", maintain_order=True)
            for m in MEASURE_NAMES
            for bounds in [interval(works[m], works["author"], self.settings)]
        ]
        names = dict.fromkeys(("experiment", "encoder", "measure"), pl.String)
        numbers = dict.fromkeys(("mean", "std", "low", "high"), pl.Float64)
        return pl.DataFrame(rows, schema={**names, **numbers}, orient="row")

    def estimate(self, experiment: str, encoder: str, measure: str) -> dict[str, Any]:
        found = self.estimates.filter(experiment=experiment, encoder=encoder, measure=measure)
        return found.row(0, named=True)

    @cached_property
    def tests(self) -> dict[str, pl.DataFrame]:
        """Each pair with its higher encoder first."""
        up = pl.col("difference") >= 0
        turned = {
            "higher": pl.when(up).then("a").otherwise("b"),
            "lower": pl.when(up).then("b").otherwise("a"),
            "difference": pl.col("difference").abs(),
            "low": pl.when(up).then("low").otherwise(-pl.col("high")),
            "high": pl.when(up).then("high").otherwise(-pl.col("low")),
        }
        return {
            experiment: paired_tests(self.works.filter(experiment=experiment), self.settings)
            .with_columns(**turned)
            .select("measure", *turned, "p", "p_holm", "authors", "verdict")
            for experiment in self.experiments
        }

    def label(self, encoder: str) -> str:
        """An encoder's name, with its model where the name alone would claim the paper's."""
        model = self.models[encoder]
        if encoder in published()["paper_encoder"] and paper_name(model) != encoder:
            return f"{model.get('model', model.get('family'))} (not the paper's {encoder})"
        return f"{encoder} (control)" if self.is_control(encoder) else encoder
