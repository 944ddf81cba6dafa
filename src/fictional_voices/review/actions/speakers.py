"""Saying who speaks."""

from typing import Literal

from pydantic import BaseModel

from fictional_voices.corrections.edit import Edit
from fictional_voices.fiction.book import Span
from fictional_voices.fiction.character import is_group
from fictional_voices.review.actions.names import Name, bearer, newcomer
from fictional_voices.review.draft import Draft


class Assign(BaseModel):
    """A new name joins the cast. An empty one leaves the lines to the model again."""

    do: Literal["assign"] = "assign"
    lines: list[Span]
    speaker: Name

    def edit(self, draft: Draft) -> Edit:
        before, known = [draft.line(span).said for span in self.lines], bearer(draft, self.speaker)
        name = known.name if known else self.speaker
        is_new = name and not known and not is_group(name, draft.names)
        return Edit(
            edition=draft.edition,
            before=before,
            after=[said.model_copy(update={"speaker": name}) for said in before],
            cast=[(None, newcomer(draft, name))] if is_new else [],
        )


class Confirm(BaseModel):
    """The speakers as the page showed them, whatever the model has made of them since."""

    do: Literal["confirm"] = "confirm"
    lines: list[tuple[Span, str]]

    def edit(self, draft: Draft) -> Edit:
        seen = [(draft.line(span), speaker) for span, speaker in self.lines]
        unsaid = [(line.said, speaker) for line, speaker in seen if not line.is_confirmed]
        return Edit(
            edition=draft.edition,
            before=[said for said, _ in unsaid],
            after=[said.model_copy(update={"speaker": speaker}) for said, speaker in unsaid],
        )
