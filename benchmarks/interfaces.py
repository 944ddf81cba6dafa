"""Each stage, command and Python call, from a small input to ten times PDNC, with peak memory.

The encoder is mostly `delta`, so that everything around the model shows. Unix only.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import polars as pl

from benchmarks.tables import header, row
from fictional_voices.pipeline import paths
from fictional_voices.pipeline.defaults import DEMO_STORY
from fictional_voices.pipeline.init import create_study

READ = "import fictional_voices as v; c = v.read_corpus('corpus')"
# A process's peak includes its parent's, so each command gets a small parent.
WATCH = (
    "import resource as r, subprocess as s, sys; s.check_call(sys.argv[1:], stdout=s.DEVNULL); "
    "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
)
EXPERIMENTS = ("chapterwise", "explicit", "reading_order")
STEPS = {
    "stage fingerprint": ["fingerprint"],
    "stage normalise": ["normalise"],
    "stage inspect": ["inspect delta"],
    "stage sets, all three": [f"sets {x}" for x in EXPERIMENTS],
    "stage encode": ["encode delta"],
    "stage score, all three": [f"score delta {x}" for x in EXPERIMENTS],
    "stage summarise": ["summarise"],
    "stage report": ["report"],
    "stage characters": ["characters delta"],
}


def measure(folder: Path, *commands: list[str]) -> str:
    """Wall time and peak memory, from an empty embedding cache."""
    start, peak = time.perf_counter(), 0
    with tempfile.TemporaryDirectory() as cache:
        for command in commands:
            env = os.environ | {"VOICES_CACHE": cache}
            watched = [sys.executable, "-c", WATCH, *command]
            usage = int(subprocess.check_output(watched, cwd=folder, env=env))
            peak = max(peak, usage * (1 if sys.platform == "darwin" else 1024))
        return f"{time.perf_counter() - start:.1f} s, {peak / 1e9:.1f} GB"


def corpora() -> dict[str, pl.DataFrame]:
    columns = ("work", "chapter", "speaker", "quote_type", "text")
    pdnc = pl.read_parquet(paths.QUOTES, columns=list(columns))
    emma = pdnc.filter(work="Emma")
    copies = [pl.col("text") + f" {n}" for n in range(10)]  # no copy is served by the cache
    return {
        "The demo story": pl.read_csv(DEMO_STORY),
        "PDNC": pdnc,
        "PDNC ten times": pl.concat(
            pdnc.with_columns(text, pl.col("work") + f"-{n}") for n, text in enumerate(copies)
        ),
        "Emma": emma,
        "Emma ten times as long": pl.concat(
            emma.with_columns(text, pl.col("chapter") + 100 * n) for n, text in enumerate(copies)
        ),
    }


def lay_out(folder: Path, quotes: pl.DataFrame) -> None:
    (folder / "corpus").mkdir(parents=True)
    quotes.write_csv(folder / "corpus/quotes.csv")
    create_study(folder, folder / "corpus", offline=True)
    params = folder / "params.yaml"
    params.write_text(params.read_text().replace("[ngram, delta, quote_count, noise]", "[delta]"))


def main() -> None:
    python = sys.executable
    voices, dvc = (str(Path(python).with_name(name)) for name in ("voices", "dvc"))
    steps = {
        name: [[voices, "stage", *stage.split()] for stage in stages]
        for name, stages in STEPS.items()
    }
    steps["`voices analyse`"] = [[voices, "analyse", "corpus", "--encoder", "delta"]]
    steps["`read_corpus`"] = [[python, "-c", READ]]
    steps["`read_corpus`, `evaluate`"] = [[python, "-c", f"{READ}; v.evaluate(c, 'delta')"]]
    with tempfile.TemporaryDirectory() as scratch:
        inputs = corpora()
        folders = [Path(scratch) / str(n) for n in range(len(inputs))]
        for folder, quotes in zip(folders, inputs.values(), strict=True):
            lay_out(folder, quotes)
        header("", *inputs)
        for name, commands in steps.items():
            row(name, *(measure(folder, *commands) for folder in folders))

        header("`voices analyse` with `voice`", "Time, peak memory")
        for name, folder in zip(inputs, folders, strict=True):
            if "PDNC" not in name:  # `make run` times PDNC
                row(name, measure(folder, [voices, "analyse", "corpus"]))

        story, novel = DEMO_STORY.with_suffix(".txt"), paths.DATA / "pdnc/data/Emma/novel_text.txt"
        header("Command", "Time, peak memory")
        for name, command in {
            "`voices --help`": [voices, "--help"],
            "`voices init --demo`": [voices, "init", "new", "--demo"],
            "`voices attribute`, the demo story": [voices, "attribute", str(story)],
            "`voices attribute`, Emma": [voices, "attribute", str(novel.resolve())],
        }.items():
            row(name, measure(Path(scratch), command))
        row("`voices check`", measure(Path(), [voices, "check", "--base", "HEAD"]))
        row("`dvc status`", measure(Path(), [dvc, "status"]))


if __name__ == "__main__":
    main()
