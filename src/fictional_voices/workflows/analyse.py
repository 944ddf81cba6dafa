"""From a quote table to a folder of results: what `voices analyse` does."""

import re
from functools import partial
from pathlib import Path

import polars as pl

from fictional_voices.characters.across import OneSpace
from fictional_voices.characters.evidence import Records
from fictional_voices.characters.profile import Profile, profile_work
from fictional_voices.characters.shelf import compare_works
from fictional_voices.encoders.one_space import in_one_space
from fictional_voices.errors import VoicesError
from fictional_voices.experiments.scoring.spaces import CountSpace
from fictional_voices.experiments.summaries import metrics, overall
from fictional_voices.fiction.language import is_english
from fictional_voices.fiction.notes import add_note
from fictional_voices.fiction.quote_table import works
from fictional_voices.pipeline import paths
from fictional_voices.pipeline.defaults import default_params
from fictional_voices.provenance.digests import digest
from fictional_voices.provenance.release import release
from fictional_voices.report.characters.write import TABLES, write_characters
from fictional_voices.storage.files import remove, write_json, write_parquet, write_text
from fictional_voices.storage.folders import ANALYSED, exclusive
from fictional_voices.workflows.choose_encoder import encoder_named
from fictional_voices.workflows.evaluate import score_work, why_skipped
from fictional_voices.workflows.spaces import spaces


def analyse_quotes(
    quotes: pl.DataFrame, encoder: str | None, folder: Path, has_book: bool = False
) -> tuple[Records, list[str]]:
    """Returns the experiments' figures, and whatever else the user should be told.

    `has_book`: the quotes are those of the book that is attributed in this folder.
    """
    (groups, left_out), told = _by_encoder(quotes, encoder), list[str]()
    params = default_params()
    profiles: list[Profile] = []
    figures: Records = []
    together: dict[str, OneSpace] = {}
    with exclusive(folder):
        _refuse_others_files(folder)
        for chosen, part in groups.items():
            name = re.sub(r"[^\w.-]+", "_", Path(chosen).resolve().name)
            scored, counted = [], []
            together[name] = partial(in_one_space, model := encoder_named(chosen, params))
            for work, space in spaces(part, model):
                if space.quotes is None:
                    raise VoicesError(f"{chosen} reads no text, so it has no voices to report")
                profiles.append(profile_work(work, space.quotes, name))
                scored.append(score_work(work, space, params))
                counted.append(score_work(work, CountSpace(), params))
            for experiment in params.run.experiments:
                settings = params.experiments[experiment]
                own, base = (pl.concat(s).filter(experiment=experiment) for s in (scored, counted))
                if len(own):
                    figures.append(
                        {"experiment": experiment, "encoder": name, **metrics(own)}
                        | {"control": metrics(base)["cc_auc"]}
                        | {"matched": overall(own)["matched_queries"][0]}
                    )
                elif (reason := why_skipped(part, experiment, settings)) not in told:
                    told.append(reason)
        _write_data(quotes, figures, {profile.encoder for profile in profiles}, folder)
        write_characters(
            compare_works(profiles, quotes, together), folder, figures, told, left_out, has_book
        )
    for profile in profiles:
        told += [f"{profile.work}: {note}" for note in profile.notes]
        told += [f"{profile.work}: the speakers are predicted."] if profile.unconfirmed else []
    return figures, left_out + told


def _metric_files(folder: Path) -> list[Path]:
    experiments = default_params().run.experiments
    return [file for x in experiments for file in (folder / paths.METRICS / x).glob("*.json")]


def _refuse_others_files(folder: Path) -> None:
    if (folder / ANALYSED).exists():
        return
    names = ["quotes.parquet", "report.html", *(f"tables/{view}.csv" for view in TABLES)]
    for file in [folder / name for name in names] + _metric_files(folder):
        if file.exists():
            raise VoicesError(f"{file} would be written over: give another --out")


def _write_data(quotes: pl.DataFrame, figures: Records, encoders: set[str], folder: Path) -> None:
    marker = folder / ANALYSED
    # Another encoder's figures stay only if they are of this very table and version.
    current = digest(quotes.drop("notes").rows(), release())
    comparable = marker.exists() and marker.read_text("utf-8") == current
    for file in _metric_files(folder):
        if file.stem in encoders or not comparable:
            remove(file)
    write_text(marker, current)
    write_parquet(folder / "quotes.parquet", quotes)
    for row in figures:
        own = {
            key: row[key]
            for key in row
            if key not in ("experiment", "encoder", "control", "matched")
        }
        write_json(folder / paths.metrics_file(row["experiment"], row["encoder"]), own)


def _by_encoder(
    quotes: pl.DataFrame, given: str | None
) -> tuple[dict[str, pl.DataFrame], list[str]]:
    groups: dict[str, list[pl.DataFrame]] = {}
    left_out = []
    for name, work in works(quotes).items():
        people = work.filter("character")["speaker"].unique().to_list()
        if len(people) < 2 or work["text"].n_unique() < 3:
            found = f"only one speaker, {people[0]}," if len(people) == 1 else "too little speech"
            left_out.append(
                f"{name}: {found} in all {len(work)} rows; it takes two voices to compare."
            )
            continue
        english = is_english(work["text"].to_list())
        if not english:
            advice = (
                "check that the encoder knows its language" if given else "it is encoded with ngram"
            )
            work = add_note(work, f"This does not seem to be English: {advice}.")
        groups.setdefault(given or ("voice" if english else "ngram"), []).append(work)
    if not groups:
        raise VoicesError(" ".join(left_out[:5]))
    return {encoder: pl.concat(parts) for encoder, parts in groups.items()}, left_out
