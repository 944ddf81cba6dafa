"""Undoing an edit, which need not be the last. To redo is to undo the undoing."""

from fictional_voices.corrections.edit import Edit
from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import overlaps
from fictional_voices.review.draft import Draft


def undoing(edit: Edit, draft: Draft) -> Edit:
    """Refused if it would undo another's edit too."""
    made = {said.span: said for said in edit.after}
    sides = [sorted(said.span for said in side) for side in (edit.before, edit.after)]
    now = {s: x.said for s, x in draft.lines.items() if any(overlaps(s, side) for side in sides)}
    stands = now.keys() == made.keys() and all(
        now[span].parts == said.parts
        and draft.called(now[span].speaker) == draft.called(said.speaker)
        for span, said in made.items()
    )
    stands &= all(after.name in draft.people for _, after in edit.cast if after)
    if edit.edition != draft.edition or not stands:
        raise VoicesError("that cannot be undone, as it has since been changed elsewhere")
    return edit.inverse
