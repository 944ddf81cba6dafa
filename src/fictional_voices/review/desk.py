"""One book under review: its draft, and the journal behind it."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, PositiveInt

from fictional_voices.attribution.attributor import Attribution, Likely
from fictional_voices.corrections.edit import Edit
from fictional_voices.corrections.journal import add_edit
from fictional_voices.corrections.store import Store
from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import Span, whole_span
from fictional_voices.provenance.digests import digest
from fictional_voices.review.actions.cast import GiveName, Narrate, Rename, SetGender
from fictional_voices.review.actions.speakers import Assign, Confirm
from fictional_voices.review.actions.speech import Join, MarkNarration, MarkSpeech, Split
from fictional_voices.review.actions.undoing import undoing
from fictional_voices.review.draft import Draft


class Undo(BaseModel):
    do: Literal["undo"] = "undo"
    number: PositiveInt


Action = Annotated[
    Assign
    | Confirm
    | MarkSpeech
    | MarkNarration
    | Split
    | Join
    | GiveName
    | Rename
    | SetGender
    | Narrate
    | Undo,
    Field(discriminator="do"),
]
Guesses = dict[Span, tuple[Likely, float]]


class Desk:
    """All that it shows is in the store, which other programs may write to as well."""

    def __init__(self, store: Store, text: str) -> None:
        self._store, self._text, self._edition = store, text, digest(text)
        self._head: str | None = None
        self.catch_up()

    @property
    def has_unwritten_edits(self) -> bool:
        """They are in the store, but not yet in the tables."""
        return self.draft.edits > self._written

    @property
    def state(self) -> tuple[str | None, int]:
        return self._head, self.draft.edits

    def catch_up(self) -> bool:
        """Says whether there was anything new."""
        if is_new := (head := self._store.head or "") != self._head:
            version = Store(self._store.path).version(head)
            if not version or version.edition != self._edition:
                raise VoicesError("the book or its folder has changed: run `voices review` again")
            self.draft, self._head = Draft.of(version, self._text), head
            self._written = self.draft.edits
        for edit in (edits := self._store.edits(after=self.draft.edits)):
            self.draft = self.draft.after(edit)
        return is_new or bool(edits)

    def take(self, guesses: Guesses) -> None:
        if self.has_unwritten_edits:  # otherwise the tables have just given better ones
            self.draft = self.draft.with_guesses(guesses)

    def act(self, action: Action) -> int | None:
        """Gives the edit's number, unless there was nothing to change."""
        self.catch_up()
        if isinstance(action, Undo):
            if action.number > self.draft.edits:
                raise VoicesError("there is no such edit to undo")
            edit = undoing(self._store.edits(after=action.number - 1)[0], self.draft)
        else:
            edit = _with_answers_kept(action.edit(self.draft), self.draft)
        if edit.before == edit.after and all(before == after for before, after in edit.cast):
            return None
        number = add_edit(self._store, edit)
        self.catch_up()
        return number


def _with_answers_kept(edit: Edit, draft: Draft) -> Edit:
    """A confirmed line follows its speaker, and not a name that they had when it was confirmed."""
    if not edit.cast:
        return edit
    called, own = draft.after(edit).called, {said.span for said in edit.before}
    for span, line in draft.lines.items():
        if line.is_confirmed and span not in own and called(line.speaker) != line.said.speaker:
            edit.before.append(line.said)
            edit.after.append(line.said.model_copy(update={"speaker": called(line.speaker)}))
    return edit


def quick_guesses(draft: Draft, attribution: Attribution) -> Guesses:
    """Around the lines that were confirmed since the model last read the whole book."""
    revised = attribution.revised(draft.known_to(attribution))
    answers = zip(revised.likely(), revised.confidence(), strict=True)
    return dict(zip(map(whole_span, revised.quotes), answers, strict=True))
