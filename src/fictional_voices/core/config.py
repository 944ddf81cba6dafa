"""`params.yaml` as typed models. An unknown key is an error."""

from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveInt,
    StringConstraints,
    model_validator,
)

from fictional_voices.core.errors import suggest

Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$")]
Role = Literal["major", "intermediate", "minor"]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, values: Any) -> Any:
        for key in values if isinstance(values, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(f"unknown key '{key}'{suggest(str(key), list(cls.model_fields))}")
        return values


class Source(Section):
    url: str
    commit: str
    local: str | None = None


class Roles(Section):
    """Quotes needed for each role, in a corpus that does not state roles."""

    intermediate: PositiveInt = 10
    major: PositiveInt = 100


class Columns(Section):
    """A table's column names, where they are not the usual ones."""

    speaker: str | None = None
    text: str | None = None
    chapter: tuple[str, ...] = ()
    work: str | None = None


class Corpus(Section):
    path: str
    columns: Columns = Columns()
    aliases: str | None = None
    roles: Roles = Roles()
    mask_names: bool = False


class Pretrained(Section):
    model: str
    revision: str | None = None
    max_tokens: Annotated[int, Field(ge=3)] = 64
    precision: Literal["auto", "half", "float32", "bfloat16", "float16", "int8"] = "auto"


class SentenceModel(Pretrained):
    family: Literal["sentence-transformers"] = "sentence-transformers"
    prompt: str | None = None  # the model's default prompt when null


class PlainModel(Pretrained):
    family: Literal["transformers"] = "transformers"
    layer: int | tuple[int, ...] = -1  # several are put side by side
    pooling: Literal["mean", "first", "last", "max"] = "mean"


class LuarModel(Pretrained):
    family: Literal["luar"] = "luar"


class Voice(Pretrained):
    family: Literal["voice"] = "voice"
    weights: str | None = None  # the shipped model when null
    words: Annotated[float, Field(ge=0, le=1)] = 0.45
    constant: Annotated[float, Field(ge=0)] = 0.1
    work_statistics: bool = True


class Ngram(Section):
    family: Literal["ngram"] = "ngram"
    sizes: tuple[PositiveInt, PositiveInt] = (2, 4)
    features: PositiveInt = 2048

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.sizes[0] > self.sizes[1]:
            raise ValueError("sizes must be [shortest, longest]")
        return self


class Delta(Section):
    family: Literal["delta"] = "delta"
    words: PositiveInt = 300


class QuoteCount(Section):
    family: Literal["quote_count"] = "quote_count"


class Noise(Section):
    family: Literal["noise"] = "noise"
    dimensions: PositiveInt = 256
    seed: NonNegativeInt = 0


class PythonClass(Section):
    family: Literal["python"] = "python"
    target: Annotated[str, StringConstraints(pattern=r"^.+:\w+$")]  # module or file, and class
    options: dict[str, Any] = {}


EncoderSettings = Annotated[
    SentenceModel
    | PlainModel
    | LuarModel
    | Voice
    | Ngram
    | Delta
    | QuoteCount
    | Noise
    | PythonClass,
    Field(discriminator="family"),
]
CONTROLS = ("quote_count", "noise")


class Experiment(Section):
    roles: tuple[Role, ...] = ("major", "intermediate")


class ByChapter(Experiment):
    split: Literal["chapter"] = "chapter"
    min_quotes: PositiveInt = 6
    quote_type: Literal["explicit", "anaphoric", "implicit"] | None = None


class ByHalf(Experiment):
    split: Literal["half"] = "half"
    sizes: Annotated[tuple[PositiveInt, ...], Field(min_length=1)] = (1, 5, 10, 20, 50, 100)
    fraction: Annotated[float, Field(gt=0, lt=1)] = 0.5


ExperimentSettings = Annotated[ByChapter | ByHalf, Field(discriminator="split")]


class Targets(Section):
    chapter_gap: NonNegativeInt = 0


class Scoring(Section):
    matched_quotes: PositiveInt = 20
    matched_draws: PositiveInt = 20
    seed: NonNegativeInt = 0


class Reporting(Section):
    resamples: Annotated[int, Field(ge=100)] = 10_000
    seed: NonNegativeInt = 0


class Attribution(Section):
    epochs: Annotated[int, Field(ge=3)] = 12
    seed: NonNegativeInt = 0


class Check(Section):
    tolerance: Annotated[float, Field(ge=0)] = 0.003
    attribution_tolerance: Annotated[float, Field(ge=0)] = 0.015
    accepted: str = "accepted.yaml"


class Run(Section):
    fetch: list[Name] = []
    encoders: Annotated[list[Name], Field(min_length=1)]
    experiments: Annotated[list[Name], Field(min_length=1)]
    train: list[Name] = []
    attribute: list[Literal["pdnc"]] = []


class Params(Section):
    run: Run
    sources: dict[Name, Source] = {}
    corpus: Corpus
    encoders: dict[Name, EncoderSettings]
    experiments: dict[Name, ExperimentSettings]
    targets: Targets = Targets()
    scoring: Scoring = Scoring()
    report: Reporting = Reporting()
    attribution: Attribution = Attribution()
    check: Check = Check()

    @model_validator(mode="after")
    def _defined(self) -> Self:
        for key, section in (("fetch", "sources"), ("encoders",) * 2, ("experiments",) * 2):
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
            if not isinstance(self.encoders.get(name), Voice):
                raise ValueError(f"run.train lists '{name}', which is not of the family voice")
        return self
