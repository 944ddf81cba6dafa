"""Does the character report tell the truth, and how fast? It needs `dvc repro normalise`.

python -m benchmarks.report [predicted] [tests] [halves] [speakers]
"""

import os
import subprocess
import sys
import time
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl

from benchmarks.tables import header, row
from fictional_voices import load_encoder
from fictional_voices.attribution.benchmark.annotated import FOLDS, NEWER, read_annotated
from fictional_voices.attribution.benchmark.pairing import overlapping, pair_off
from fictional_voices.characters.across import likeness_across
from fictional_voices.characters.change import voice_change
from fictional_voices.characters.distinctiveness import distinctiveness
from fictional_voices.characters.groups import LEVEL, group_tests
from fictional_voices.characters.profile import profile_work
from fictional_voices.characters.speech import Speech
from fictional_voices.encoders.cache import encode_cached
from fictional_voices.encoders.one_space import in_one_space
from fictional_voices.fiction.quote_table import works
from fictional_voices.vectors import unit
from fictional_voices.workflows.predict import as_corpus, attribute_only

SHUFFLES = 5


@cache
def novels():
    return works(pl.read_parquet("data/quotes.parquet"))


named = cache(load_encoder)


def vectors(quotes):
    return encode_cached(named("voice"), quotes["text"].to_list()).vectors


def scores(speech, seed=0):
    found = distinctiveness(speech, np.random.default_rng(seed))
    return {name: score for name, score in zip(speech.talkers, found, strict=True) if score}


def predicted():
    """Characters are paired one to one, as `voices score` pairs them."""
    found = []
    for work in FOLDS[NEWER]:
        gold, truth = read_annotated(Path("data/pdnc"), work), novels()[work]
        quotes = as_corpus(attribute_only(Path(f"{work}.txt"), gold.book))
        speech, true = Speech.of(quotes, vectors(quotes)), scores(Speech.of(truth, vectors(truth)))
        both = scores(replace(speech, weights=np.ones(len(quotes)))), scores(speech)
        (ours, given), (theirs, said) = (np.unique(q["name"], False, True) for q in (quotes, truth))
        match = overlapping(gold.quotes, [[span] for span in quotes["start", "end"].rows()])
        given = np.r_[given, len(ours)][match]
        for a, b in set(zip(given, pair_off(given, said, len(ours)), strict=True)):
            if b >= 0 and ours[a] in both[1] and theirs[b] in true:
                figures = (true[theirs[b]][0], *(guess[ours[a]][0] for guess in both))
                found.append(((said == b).sum(), *(100 * f for f in figures)))
    lines, true, *guesses = np.array(found).T
    header("Characters", "Number", "Allowance", "Correlation", "Mean difference", "Mean distance")
    sets = {"All": lines > 0, "With 50 quotes or more": lines >= 50}
    for label, among in sets.items():
        for kind, guess in zip(("none", "by confidence"), guesses, strict=True):
            gaps, r = (guess - true)[among], np.corrcoef(guess[among], true[among])[0, 1]
            row(
                label,
                among.sum(),
                kind,
                f"{r:.3f}",
                f"{gaps.mean():+.2f}",
                f"{abs(gaps).mean():.2f}",
            )


def tests():
    """On real quotes. What is planted is a random direction, a third of a quote's length."""
    random, fired = np.random.default_rng(0), {}

    def planted(speech, rows):
        moved = speech.vectors.copy()
        moved[rows] += unit(random.normal(size=moved.shape[1])) / 3
        return replace(speech, vectors=unit(moved))

    def note(test, case, results):
        fired.setdefault(test, {}).setdefault(case, []).extend(results)

    def changes(speech, names):
        found = (voice_change(speech, name, random) for name in names)
        return [change.p <= LEVEL for change in found if change]

    def differs(quotes, speech, side):
        traits = pl.col("name").replace_strict(side, default=None, return_dtype=pl.String)
        voices = profile_work(quotes.with_columns(gender=traits), speech.vectors, "").voices
        return voices, [test.p <= LEVEL for test in group_tests([voices]) if test.p]

    for quotes in novels().values():
        real = Speech.of(quotes, vectors(quotes))
        for _ in range(SHUFFLES):
            speakers = quotes["name", "character"][random.permutation(len(quotes))]
            speech = Speech.of(quotes.with_columns(speakers), real.vectors)
            note("Distinct", "shuffled", (low > 0.5 for _, low, _ in scores(speech).values()))
            note("Changes", "shuffled", changes(speech, list(speech.talkers)[:8]))
        name = random.choice(list(speech.talkers)[:5])
        note("Distinct", "planted", [scores(planted(speech, speech.people[name]))[name][1] > 0.5])
        note("Distinct", "real", (low > 0.5 for _, low, _ in scores(real).values()))
        own = real.people[name := random.choice(list(real.talkers)[:5])]
        note("Changes", "planted", changes(planted(real, own[len(own) // 2 :]), [name]))
        note("Changes", "real", changes(real, list(real.talkers)[:8]))

        side = {name: "FM"[n % 2] for n, name in enumerate(random.permutation(list(real.talkers)))}
        women = np.concatenate([real.people[name] for name in side if side[name] == "F"])
        note("Groups differ", "planted", differs(quotes, planted(real, women), side)[1])
        voices, results = differs(quotes, real, dict(quotes["name", "gender"].rows()))
        note("Groups differ", "real", results)
        for _ in range(20 * SHUFFLES):
            dealt = replace(voices, traits=list(random.permutation(voices.traits)))
            results = (test.p <= LEVEL for test in group_tests([dealt]) if test.p)
            note("Groups differ", "shuffled", results)
    header("Fires", *(cases := ("shuffled", "planted", "real")))
    for test, found in fired.items():
        row(test, *(f"{np.mean(found[case]):.1%} of {len(found[case])}" for case in cases))


def halves():
    """Each novel is cut at its middle quote. Its main characters look for their other halves."""
    header("Encoder", "Characters", "Find their other half", "By chance")
    for name in ("voice", "ngram", "delta"):
        encoder, right, chances = named(name), [], []
        for quotes in novels().values():
            is_late = np.arange(len(quotes)) >= len(quotes) // 2
            whole = Speech.of(quotes, np.zeros((len(quotes), 1))).people
            voices = {
                side: {n: own for n, rows in whole.items() if len(own := rows[among[rows]]) >= 20}
                for side, among in (("first", ~is_late), ("second", is_late))
            }
            space = partial(in_one_space, encoder)
            pairs = pl.DataFrame(likeness_across(dict.fromkeys(voices, quotes), voices, space))
            for _, own in pairs.group_by("work", "character"):
                if (is_own := own["character"] == own["other"]).any():
                    right.append((is_own & own["nearest"]).any())
                    chances.append(1 / len(own))
        row(f"`{name}`", len(right), f"{np.mean(right):.0%}", f"{np.mean(chances):.0%}")


def speakers():
    """`voices analyse` on PDNC's quotes dealt out, 25 to a speaker, in 20 chapters."""
    header("Speakers", "Seconds", "GB", "Seconds, once encoded", "GB")
    for count in (250, 500, 1000):
        quotes = pl.read_parquet("data/quotes.parquet").head(25 * count)
        dealt = np.random.default_rng(0).permutation(len(quotes)) % count
        chapter = pl.int_range(pl.len()) * 20 // pl.len() + 1
        with TemporaryDirectory() as folder:
            table = quotes.select(
                "text", chapter=chapter, speaker=pl.format("P{}", pl.Series(dealt))
            )
            table.write_csv(f"{folder}/crowd.csv")
            command = [
                sys.executable,
                "-m",
                "fictional_voices",
                "analyse",
                "crowd.csv",
                "--encoder",
            ]
            options = {"cwd": folder, "env": os.environ | {"VOICES_CACHE": folder}}
            cells = []
            for _ in range(2):
                start = time.perf_counter()
                run = subprocess.Popen([*command, "ngram"], stdout=subprocess.DEVNULL, **options)
                _, status, usage = os.wait4(run.pid, 0)
                assert status == 0
                cells += [f"{time.perf_counter() - start:.1f}", f"{usage.ru_maxrss / 1e6:.1f}"]
            row(count, *cells)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (predicted, tests, halves, speakers)}
    for name in sys.argv[1:] or parts:
        parts[name]()
