"""How the model is trained: `attribution` in training/params.yaml."""

from typing import Annotated

from pydantic import Field, NonNegativeInt, PositiveInt

from fictional_voices.settings import Section


class Training(Section):
    networks: PositiveInt
    epochs: Annotated[int, Field(ge=3)]
    seed: NonNegativeInt
    chapters: NonNegativeInt  # of each novel, also learned from as books of their own
    scenes: NonNegativeInt  # of each novel, retold in a present-day style
