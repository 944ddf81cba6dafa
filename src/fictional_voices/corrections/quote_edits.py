"""The user's edits to `quotes.csv`: what they typed in it since it was last read."""

import re
from collections.abc import Iterator

from fictional_voices.corrections.record import Cells, Correction, Record
from fictional_voices.corrections.saved_quotes import Saved, confidence_of, span_of
from fictional_voices.corrections.sheet import users_cells
from fictional_voices.corrections.store import Store
from fictional_voices.errors import VoicesError
from fictional_voices.fiction.character import name_key

_NOT_SPEECH = ("notspeech", "-")


def new_corrections(rows: list[Saved], record: Record, store: Store) -> Iterator[Correction]:
    """What was not there the last time that these rows were read; `record.seen` is updated."""
    # A column shown without decimals is saved so, and then 0.6 is no confirmation.
    rounded = any(confidence_of(r.row.cells) == 0 < confidence_of(r.written) for r in rows) and all(
        confidence_of(r.row.cells) == round(confidence_of(r.written) + 1e-9)
        for r in rows
        if r.written
    )
    _refuse_overlaps(rows, store)
    for saved in rows:
        seen = record.seen.get(key := f"{saved.version} {saved.span}", {})
        typed = {k: cell for k, cell in _typed(saved, rounded).items() if seen.get(k) != cell}
        if not typed:
            continue
        record.seen[key] = seen | typed
        said = saved.correction()
        if typed.pop("span", None):
            said.is_speech = True
            if saved.written and not any(other.span == span_of(saved.written) for other in rows):
                yield said.model_copy(update={"span": span_of(saved.written), "is_speech": False})
        speaker = typed.pop("speaker", None)
        if name_key(speaker or "") in _NOT_SPEECH:
            said.is_speech = False
        elif speaker is not None:
            said.speaker = speaker
        said.cells = typed
        yield said


def _typed(saved: Saved, rounded: bool) -> Cells:
    cells, written = saved.row.cells, saved.written
    moved = not written or saved.span != span_of(written)
    typed = {
        key: cell
        for key, cell in cells.items()
        if (
            key in users_cells(cells) or (key in ("work", "chapter", "text") and cell and not moved)
        )
        and _differs(cell, "" if moved else written.get(key, ""))
    }
    is_sure = confidence_of(cells) == 1 and not rounded and (moved or confidence_of(written) < 1)
    if is_sure or name_key(cells["speaker"]) != name_key(written.get("speaker", "")):
        typed["speaker"] = " ".join(cells["speaker"].split())
    return typed | ({"span": "typed"} if moved else {})


def _differs(cell: str, written: str) -> bool:
    """By more than a spreadsheet does by itself: lost letters, and text taken for a value."""
    saved_as = (written.strip(), written.strip().encode("cp1252", "replace").decode("cp1252"))
    as_value = written.upper() if written.lower() in ("true", "false") else written.rstrip(".")
    is_value = (
        cell == as_value and not cell[:1].islower() and re.fullmatch(r"[\d.]+|TRUE|FALSE", cell)
    )
    return cell not in saved_as and not is_value


def _refuse_overlaps(rows: list[Saved], store: Store) -> None:
    moved = [r for r in rows if r.edition and (not r.written or r.span != span_of(r.written))]
    lengths = {name: len(store.get("edition", name) or "") for name in {r.edition for r in moved}}
    spoken = [r for r in rows if name_key(r.row.cells["speaker"]) not in _NOT_SPEECH]
    for saved in moved:
        start, end = saved.span
        others = (r.span for r in spoken if r is not saved and r.edition == saved.edition)
        if not 0 <= start < end <= lengths[saved.edition] or any(
            a < end and start < b for a, b in others
        ):
            raise VoicesError(
                f"{saved.row.place}: start and end overlap another quote, or leave the book"
            )
