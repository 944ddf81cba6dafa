"""The review page's edits. Each is stored at once, and the next run takes it into the record."""

from collections.abc import Iterator
from itertools import takewhile

from fictional_voices.corrections.cast_changes import change_cast
from fictional_voices.corrections.edit import Edit
from fictional_voices.corrections.record import CastRow, Correction, Record
from fictional_voices.corrections.store import Store
from fictional_voices.fiction.book import quote_text


def add_edit(store: Store, edit: Edit) -> int:
    return store.append(edit.model_copy(update={"table_saved": _table_saved(store)}))


def unread_edits(record: Record, store: Store) -> tuple[list[Edit], list[Edit]]:
    """Those from before quotes.csv was last saved, and those since."""
    edits, saved = store.edits(after=record.edits_taken), _table_saved(store)
    earlier = list(takewhile(lambda edit: edit.table_saved != saved, edits))
    return earlier, edits[len(earlier) :]


def _table_saved(store: Store) -> int | None:
    table = store.path.with_name("quotes.csv")
    return table.stat().st_mtime_ns if table.exists() else None


def take_edits(edits: list[Edit], record: Record, store: Store, proposed: list[CastRow]) -> None:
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
