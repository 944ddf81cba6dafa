"""The review page's edits. Each is stored at once, and the next run takes it into the record."""

from collections.abc import Iterator

from fictional_voices.corrections.cast_changes import change_cast
from fictional_voices.corrections.edit import Edit
from fictional_voices.corrections.record import CastRow, Correction, Record
from fictional_voices.corrections.store import Store
from fictional_voices.fiction.book import quote_text


def take_journal(record: Record, store: Store, proposed: list[CastRow]) -> None:
    edits = store.edits(after=record.edits_taken)
    texts = {name: store.get("edition", name) or "" for name in {edit.edition for edit in edits}}
    for edit in edits:
        change_cast(record, proposed, edit.cast)
        record.corrections += _corrections(edit, texts[edit.edition])
    record.edits_taken += len(edits)


def _corrections(edit: Edit, text: str) -> Iterator[Correction]:
    before, kept = {said.span: said for said in edit.before}, {said.span for said in edit.after}
    for span, said in before.items():
        if span not in kept:
            shown = "" if edit.after else quote_text(text, said.parts)
            yield Correction(edition=edit.edition, span=span, text=shown, is_speech=False)
    for said in edit.after:
        is_new = said.span not in before or before[said.span].parts != said.parts
        yield Correction(
            edition=edit.edition,
            span=said.span,
            text=quote_text(text, said.parts),
            speaker=said.speaker,
            is_speech=is_new or None,
            parts=said.parts if is_new else None,
            cells=said.cells if is_new else {},
        )
