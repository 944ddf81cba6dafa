"""From a quote table to a folder of results: what `voices analyse` does."""

import re
from pathlib import Path

import polars as pl

from fictional_voices.analysis.evaluation import score_work, spaces, why_skipped
from fictional_voices.analysis.inputs import load_encoder
from fictional_voices.characters.profile import Records, profile_work
from fictional_voices.core import paths
from fictional_voices.core.errors import VoicesError
from fictional_voices.core.files import exclusive, write_json, write_parquet
from fictional_voices.core.language import is_english
from fictional_voices.core.quotes import works
from fictional_voices.corpus.turns import add_note
from fictional_voices.report.characters import write_characters
from fictional_voices.scoring.spaces import CountSpace
from fictional_voices.scoring.summaries import metrics
from fictional_voices.study.defaults import default_params


def analyse(quotes: pl.DataFrame, encoder: str | None, folder: Path) -> tuple[Records, list[str]]:
    """Returns the experiments' figures, and whatever else the user should be told."""
    groups, told = _by_encoder(quotes, encoder)
    with exclusive(folder):
        return _write(quotes, groups, told, folder)


def _forget_other_quotes(quotes: pl.DataFrame, folder: Path) -> None:
    """An earlier run's figures would pass for this one's."""
    earlier = folder / "quotes.parquet"
    if earlier.exists() and not pl.read_parquet(earlier).equals(quotes):
        for experiment in default_params().run.experiments:
            for file in (folder / paths.METRICS / experiment).glob("*.json"):
                file.unlink()
        (folder / "report.html").unlink(missing_ok=True)
    write_parquet(earlier, quotes)


def _write(
    quotes: pl.DataFrame, groups: dict[str, pl.DataFrame], told: list[str], folder: Path
) -> tuple[Records, list[str]]:
    encoders = {chosen: load_encoder(chosen) for chosen in groups}
    _forget_other_quotes(quotes, folder)
    profiles, figures, skipped = [], [], []
    for chosen, part in groups.items():
        name = re.sub(r"[^\w.-]+", "_", Path(chosen).resolve().name)
        scored, counted = [], []
        for work, space in spaces(part, encoders[chosen]):
            if space.quotes is None:
                raise VoicesError(f"{chosen} reads no text, so it has no voices to report")
            profiles.append(profile_work(work, space.quotes, name))
            scored.append(score_work(work, space))
            counted.append(score_work(work, CountSpace()))
        for experiment in default_params().run.experiments:
            file = folder / paths.metrics(experiment, name)
            found, control = (
                metrics(pl.concat(scores).filter(experiment=experiment))
                for scores in (scored, counted)
            )
            if found["queries"]:
                write_json(file, found)
                about = {"experiment": experiment, "encoder": name, "control": control["cc_auc"]}
                figures.append(about | found)
            else:
                skipped.append(why_skipped(part, experiment))
    skipped = list(dict.fromkeys(skipped))
    write_characters(profiles, folder, figures, told + skipped)
    for profile in profiles:
        told += [f"{profile.work}: {note}" for note in profile.notes]
        told += [f"{profile.work}: the speakers are predicted."] if profile.predicted else []
    return figures, told + skipped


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
                "check that the encoder knows its language" if given else "it is heard by ngram"
            )
            work = add_note(work, f"This does not seem to be English: {advice}.")
        groups.setdefault(given or ("voice" if english else "ngram"), []).append(work)
    if not groups:
        raise VoicesError(" ".join(left_out[:5]))
    return {encoder: pl.concat(parts) for encoder, parts in groups.items()}, left_out
