"""The findings in plain words. Every claim is computed from the results."""

from typing import Any

import polars as pl

from fictional_voices.experiments.summaries import overall
from fictional_voices.experiments.uncertainty import REAL, TOO_FEW
from fictional_voices.report.experiments.comparisons import complements
from fictional_voices.report.experiments.results import MEASURE_NAMES, Results
from fictional_voices.report.page import points

Finding = tuple[str, str]  # a question, and its answer


def findings(results: Results) -> list[Finding]:
    if not results.experiments:
        return [("Is there enough speech?", "No: no character speaks enough for any query.")]
    experiment = results.experiments[0]
    answers = {
        "Can characters be told apart by how they speak?": _best(
            results, experiment, "cc_auc_matched", "sample of the right character's speech"
        ),
        "Can a voice say who speaks a single line?": _best(
            results, experiment, "cq_auc", "single line by the right character"
        ),
        "How much of the usual score is just talking a lot?": _controls(results, experiment),
        "Does the paper reproduce?": _reproduction(results, experiment),
        "How much speech does a voice need?": _growth(results),
        "Do the encoders know different things?": _complement(results, experiment),
    }
    return [(question, answer) for question, answer in answers.items() if answer]


def _ranked(results: Results, experiment: str, measure: str) -> list[dict[str, Any]]:
    rows = results.estimates.filter(experiment=experiment, measure=measure).drop_nulls("mean")
    ranked = rows.sort("mean", descending=True, maintain_order=True).to_dicts()
    return [row for row in ranked if not results.is_control(row["encoder"])]


def _best(results: Results, experiment: str, measure: str, right: str) -> str:
    ranked = _ranked(results, experiment, measure)
    if not ranked:
        return ""
    best = ranked[0]
    if best["low"] is None:
        verdict, bounds = "There are too few authors for an interval, so take this as a hint.", ""
    else:
        above = "Yes." if best["mean"] >= 0.75 else "Better than chance, but far from surely."
        verdict = above if best["low"] > 0.5 else "Too close to call: chance is within reach."
        bounds = f"95% interval {points(best['low'])} to {points(best['high'])}; "
    answer = (
        f"{verdict} With {results.label(best['encoder'])}, a {right} ranks above another's "
        f"{points(best['mean'])}% of the time ({bounds}chance is 50; "
        f"{MEASURE_NAMES[measure]}, {experiment})."
    )
    tests = results.tests[experiment]
    if len(ranked) < 2 or tests.is_empty():
        return answer
    pair = [best["encoder"], ranked[1]["encoder"]]
    found = tests.filter(pl.col("higher").is_in(pair), pl.col("lower").is_in(pair), measure=measure)
    for test in found.to_dicts():
        if test["verdict"] == TOO_FEW:
            verdict = "but there are too few authors for any test to show that it is real"
        else:
            real = "a real difference" if test["verdict"] == REAL else "which could be chance"
            verdict = f"{real} (corrected p = {test['p_holm']:.3f})"
        answer += (
            f" It leads the next encoder, {results.label(pair[1])}, by "
            f"{points(test['difference'])} points, {verdict}."
        )
    return answer


def _controls(results: Results, experiment: str) -> str:
    parts = [
        f"{name} scores {points(results.estimate(experiment, name, 'cc_auc')['mean'])} on CC "
        f"by cosine, and {points(results.estimate(experiment, name, 'cc_auc_matched')['mean'])} "
        "once targets are cut to one size"
        for name in results.models
        if results.is_control(name)
    ]
    return f"The controls read no text, yet {'; '.join(parts)}." if parts else ""


def _reproduction(results: Results, experiment: str) -> str:
    parts, absent = [], []
    for row in results.published(experiment).filter(pl.col("n").is_null()).to_dicts():
        if row["encoder"] is None:
            absent.append(row["paper_encoder"])
            continue
        cc, cq = (
            results.estimate(experiment, row["encoder"], m)["mean"]
            for m in ("cc_auc_dot", "cq_auc")
        )
        parts.append(
            f"{row['encoder']} gives CC {points(cc)} and CQ {points(cq)} in the paper's reading, "
            f"against the published {points(row['cc'])} and {points(row['cq'])}"
        )
    missing = f" Not run here: {', '.join(absent)}." if absent else ""
    return f"Here {'; '.join(parts)}.{missing}" if parts else ""


def _growth(results: Results) -> str:
    for experiment in filter(results.has_sizes, results.experiments):
        for best in _ranked(results, experiment, "cq_auc")[:1]:
            scores = results.scores.filter(experiment=experiment, encoder=best["encoder"])
            curve = overall(scores).sort("n").select("n", "cq_auc").rows()
            steps = ", ".join(f"{points(value)} with {n}" for n, value in curve)
            name = results.label(best["encoder"])
            return f"Built from a character's first quotes, {name} reaches a CQ of {steps}."
    return ""


def _complement(results: Results, experiment: str) -> str:
    pairs = complements(results, experiment).data
    if pairs.is_empty():
        return ""
    most = pairs.sort(pl.min_horizontal("only_a", "only_b"), "a", "b").row(-1, named=True)
    return (
        f"{most['a']} and {most['b']} differ most: the first alone ranks the right speaker top "
        f"in {points(most['only_a'])}% of queries, the second alone in {points(most['only_b'])}%."
    )
