"""Undoing an edit, which need not be the last. To redo is to undo the undoing."""

from fictional_voices.corrections.edit import Edit
from fictional_voices.errors import VoicesError
from fictional_voices.review.draft import Draft


def undoing(edit: Edit, draft: Draft) -> Edit:
    """Refused if it would undo another's edit too."""
    made = {said.span: said for said in edit.after}
    now = {x.said.span: x.said for s in (*edit.before, *edit.after) for x in draft.over(s.span)}
    stands = now.keys() == made.keys() and all(
        now[span].parts == said.parts
        and draft.called(now[span].speaker) == draft.called(said.speaker)
        for span, said in made.items()
    )
    stands &= all(after.name in draft.people for _, after in edit.cast if after)
    if edit.edition != draft.edition or not stands:
        raise VoicesError("that cannot be undone, as it has since been changed elsewhere")
    return edit.inverse
