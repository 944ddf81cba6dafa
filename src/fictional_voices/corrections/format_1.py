"""Open a folder of format 1: guesses in `.written.json`, and all else in its tables."""

from bisect import bisect_right
from typing import Any

from fictional_voices.attribution.attributor import Attributor, Proposal
from fictional_voices.corrections.cast_changes import as_rows
from fictional_voices.corrections.record import Correction, Record, Version
from fictional_voices.corrections.saved_quotes import span_of
from fictional_voices.corrections.sheet import SavedRow
from fictional_voices.corrections.store import Store
from fictional_voices.fiction.book import Book, overlaps, quote_text, whole_span
from fictional_voices.provenance.digests import digest
from fictional_voices.reading.text.headings import chapter_starts


def migrate(
    store: Store,
    written: dict[str, Any],
    rows: list[SavedRow],
    texts: list[str],
    attributor: Attributor,
) -> list[str]:
    """Adds the last two versions of its tables, against which edits are then read as usual."""
    text = next((text for text in texts if digest(text) == written.get("text")), "")
    edition = store.add_edition(text) if text else ""
    starts = chapter_starts(text)
    proposal = attributor.propose(Book("", text, starts)) if text else Proposal([], [])
    found = {whole_span(quote): quote for quote in proposal.quotes}
    table = {span_of(row.cells): row.cells for row in rows}

    # Its table said what the quotes were. But many rows gone since the last run is a filter.
    latest = written.get("speakers", {})
    listed = sorted(table)
    absent = {span for span in found if not overlaps(span, listed)}  # ours may be cut otherwise
    since = {span for span in absent if str(span[0]) in latest}
    is_filtered = len(since) > max(3, len(found) / 50) or 2 * len(table) < len(found)
    gone = [] if is_filtered else sorted(absent)
    said = [(span, False) for span in gone] + [(span, True) for span in table if span not in found]
    record = Record(
        corrections=[
            Correction(edition=edition, span=span, text=text[slice(*span)], is_speech=is_speech)
            for span, is_speech in (said if text else [])
        ]
    )
    chapters = {cells.get("chapter") for cells in table.values()}
    cast = as_rows(proposal.cast)
    # As far as can be known: a quote as it was found, unless the user added it.
    written_rows = {span[0]: (span, cells) for span, cells in table.items()}
    written_rows |= {
        s[0]: (s, written_rows.get(s[0], (s, {}))[1])
        for s in found
        if s[0] in written_rows or str(s[0]) in latest
    }
    for guesses, which in ((written.get("earlier", {}), 0), (latest, 0), (latest, -1)):
        as_written = []
        for span, cells in written_rows.values():
            # A row with no guess had been corrected, so any speaker in it is the user's.
            speaker, confidence = (guesses.get(str(span[0])) or [("", 0)])[which]
            ours = {"work": written.get("work", ""), "speaker": speaker, "confidence": confidence}
            ours |= {"start": span[0], "end": span[1], "chapter": cells.get("chapter", "")}
            if text and (len(chapters) > 1 or not cells):
                ours["chapter"] = bisect_right(starts, span[0])
            ours["text"] = quote_text(text, found[span]) if span in found else cells.get("text", "")
            as_written.append({column: str(cell) for column, cell in ours.items()})
        store.add_version(Version(edition=edition, quotes=as_written, cast=cast, record=record))
    what = "put back, as if it was filtered" if is_filtered else "taken as not speech"
    return [f"Quotes that quotes.csv lacked, {what}: {len(absent)}."] if absent else []
