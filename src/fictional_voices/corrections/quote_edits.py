"""The user's edits to `quotes.csv`: what they typed in it since it was last read."""

import json
import re
from collections import Counter
from collections.abc import Iterator

from fictional_voices.corrections.record import Cells, Correction, Record
from fictional_voices.corrections.saved_quotes import WRITTEN_AS, Saved, confidence_of, span_of
from fictional_voices.corrections.sheet import users_cells
from fictional_voices.corrections.store import Store
from fictional_voices.errors import VoicesError
from fictional_voices.fiction.character import name_key

_NOT_SPEECH = ("notspeech", "-")


def new_corrections(rows: list[Saved], record: Record, store: Store) -> Iterator[Correction]:
    """What was not there the last time that these rows were read; `record.seen` is updated."""
    _refuse_overlaps(rows, store)
    rounding, spans, copies = _rounding(rows), {saved.span for saved in rows}, Counter[str]()
    for saved in rows:
        origin = span_of(saved.written or saved.row.cells)
        copies[key := f"{saved.version} {origin}"] += 1  # a row is split by copying it
        key += f" {copies[key]}"
        seen, cells = record.seen.get(key, {}), _typed(saved, rounding)
        said = saved.correction()
        if cells.get("span", seen.get("span")) != seen.get("span"):
            said.is_speech, (start, end) = True, json.loads(seen.get("span", "null")) or origin
            if (start, end) not in spans:
                yield Correction(edition=saved.edition, span=(start, end), is_speech=False)
            seen = {}
        if not (typed := {column: c for column, c in cells.items() if seen.get(column) != c}):
            continue
        record.seen[key] = seen | typed
        speaker = typed.pop("speaker", None)
        if is_not_speech(speaker):
            said.is_speech = False
        elif speaker is not None:
            said.speaker = speaker
            said.is_speech = True if is_not_speech(seen.get("speaker")) else said.is_speech
        said.cells = {column: cell for column, cell in typed.items() if column != "span"}
        yield said


def is_not_speech(speaker: str | None) -> bool:
    return name_key(speaker or "") in _NOT_SPEECH


def _typed(saved: Saved, rounding: float) -> Cells:
    cells, written = saved.row.cells, saved.written
    moved = not written or saved.span != span_of(written)
    ours = [] if moved else [column for column in ("work", "chapter", "text") if cells.get(column)]
    typed = {
        column: cells[column]
        for column in (*ours, *users_cells(cells))
        if _differs(cells[column], "" if moved else written.get(column, ""))
    }
    was = confidence_of(written)
    is_sure = confidence_of(cells) == 1 and (was < 1 - rounding or (moved and was == 1))
    # A name that the spreadsheet has garbled is garbled alike in both columns.
    is_garbled = not written.get("speaker", "").isascii() and cells["speaker"] == cells.get(
        WRITTEN_AS
    )
    is_changed = name_key(cells["speaker"]) != name_key(written.get("speaker", ""))
    if is_sure or (is_changed and not is_garbled):
        typed["speaker"] = written["speaker"] if is_garbled else " ".join(cells["speaker"].split())
    return typed | ({"span": json.dumps(saved.span)} if moved else {})


def _rounding(rows: list[Saved]) -> float:
    """How far confidences have moved by being shown, and so saved, with fewer decimals."""
    pairs = [(confidence_of(r.row.cells), confidence_of(r.written)) for r in rows if r.written]
    doubtful = [(now, was) for now, was in pairs if now != 1 and was]
    for step in (1, 0.1):
        is_coarse = all(round(now / step, 6).is_integer() for now, _ in doubtful)
        if is_coarse and any(0 < abs(now - was) < 0.501 * step for now, was in doubtful):
            return 0.501 * step
    return 0


def _differs(cell: str, written: str) -> bool:
    """By more than a spreadsheet does by itself: garbled letters, and text taken for a value."""
    if re.fullmatch(r"[\d.]+|TRUE|FALSE", cell) and cell == written.upper().rstrip("."):
        return False
    plain = [re.sub(r"[^ -~]|\?", "", text).strip() for text in (cell, written)]
    is_garbled = not written.isascii() and (plain[0] or set(cell) == {"?"}) and plain[0] == plain[1]
    return cell != written.strip() and not is_garbled


def _refuse_overlaps(rows: list[Saved], store: Store) -> None:
    moved = [r for r in rows if r.edition and (not r.written or r.span != span_of(r.written))]
    lengths = {name: len(store.get("edition", name) or "") for name in {r.edition for r in moved}}
    spoken = [r for r in rows if not is_not_speech(r.row.cells["speaker"])]
    for saved in moved:
        start, end = saved.span
        others = (r.span for r in spoken if r is not saved and r.edition == saved.edition)
        if not 0 <= start < end <= lengths[saved.edition] or any(
            a < end and start < b for a, b in others
        ):
            raise VoicesError(
                f"{saved.row.place}: start and end overlap another quote, or leave the book"
            )
