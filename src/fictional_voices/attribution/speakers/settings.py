"""How the speaker model is trained: `attribution` in params.yaml."""

from typing import Annotated

from pydantic import Field, NonNegativeInt

from fictional_voices.settings import Section


class Training(Section):
    epochs: Annotated[int, Field(ge=3)] = 12
    seed: NonNegativeInt = 0
