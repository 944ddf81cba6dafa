"""All of `params.yaml`, checked as a whole. Each section belongs to the package that uses it."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from fictional_voices.encoders.registry import TRAINABLE, AnyEncoder
from fictional_voices.errors import suggest
from fictional_voices.experiments.scoring.queries import Scoring
from fictional_voices.experiments.splits import ExperimentSettings, Targets
from fictional_voices.experiments.uncertainty import Reporting
from fictional_voices.reading.corpus import Corpus
from fictional_voices.reading.fetch import CorpusSource
from fictional_voices.settings import PARAMS, Section, read_yaml

Identifier = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$")]
_DEFINED_IN = {
    "fetch": "sources",
    "encoders": "encoders",
    "train": "encoders",
    "experiments": "experiments",
}


class Run(Section):
    fetch: list[Identifier] = []
    encoders: Annotated[list[Identifier], Field(min_length=1)]
    experiments: Annotated[list[Identifier], Field(min_length=1)]
    train: list[Identifier] = []
    attribute: list[Literal["pdnc"]] = []


class GateSettings(Section):
    tolerance: Annotated[float, Field(ge=0)] = 0.003
    attribution_tolerance: Annotated[float, Field(ge=0)] = 0.015
    accepted: str = "accepted.yaml"


class Params(Section):
    run: Run
    sources: dict[Identifier, CorpusSource] = {}
    corpus: Corpus
    encoders: dict[Identifier, AnyEncoder]
    experiments: dict[Identifier, ExperimentSettings]
    targets: Targets = Targets()
    scoring: Scoring = Scoring()
    report: Reporting = Reporting()
    attribution: object = None  # only a study of format 1 reads it, and an upgrade takes it out
    check: GateSettings = GateSettings()

    @model_validator(mode="after")
    def _defined(self) -> Self:
        for key, section in _DEFINED_IN.items():
            names, defined = getattr(self.run, key), list(getattr(self, section))
            for name in names:
                if name not in defined:
                    raise ValueError(
                        f"run.{key} lists '{name}', which '{section}' does not define"
                        + suggest(name, defined)
                    )
                if names.count(name) > 1:
                    raise ValueError(f"run.{key} lists '{name}' twice")
        for name in self.run.train:
            if name not in self.run.encoders:
                raise ValueError(f"run.train lists '{name}', but run.encoders does not")
            if self.encoders[name].family not in TRAINABLE:
                raise ValueError(
                    f"run.train lists '{name}', but only the families "
                    f"{' and '.join(TRAINABLE)} can be trained"
                )
        return self


def load_params(path: Path = PARAMS) -> Params:
    return read_yaml(path, Params)
