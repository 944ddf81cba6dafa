"""Names as a user types them."""

from typing import Annotated

from pydantic import AfterValidator

from fictional_voices.attribution.attributor import MOST_CHARACTERS
from fictional_voices.corrections.cast_changes import as_people
from fictional_voices.corrections.quote_edits import is_not_speech
from fictional_voices.corrections.record import CastRow
from fictional_voices.errors import VoicesError
from fictional_voices.fiction.character import alias_map, is_group, name_key
from fictional_voices.review.draft import Draft

_LONGEST = 200


def _tidy(typed: str) -> str:
    name = " ".join(typed.split())
    if len(name) > _LONGEST:
        raise VoicesError(f"a name may have up to {_LONGEST} letters")
    if ";" in name or is_not_speech(name):  # each means something else in the tables
        raise VoicesError(f"'{name}' cannot be a name")
    return name


Name = Annotated[str, AfterValidator(_tidy)]


def bearer(draft: Draft, name: str) -> CastRow | None:
    """Whoever has this name now."""
    owners = alias_map(as_people(list(draft.people.values())))
    return draft.people.get(owners.get(name_key(name), ""))


def person(draft: Draft, name: str) -> CastRow:
    if (row := bearer(draft, name)) is None:
        raise VoicesError(f"{name} is not in the cast")
    return row


def newcomer(draft: Draft, name: str) -> CastRow:
    if is_group(name, draft.names):
        raise VoicesError(f"'{name}' is not the name of one person")
    if len(draft.people) >= MOST_CHARACTERS:
        raise VoicesError(f"the cast is at its limit of {MOST_CHARACTERS:,}")
    return CastRow(name=name)
