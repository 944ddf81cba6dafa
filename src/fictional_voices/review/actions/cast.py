"""Saying who is who."""

from typing import Literal

from pydantic import BaseModel

from fictional_voices.attribution.cast.scope import scope_of, scoped
from fictional_voices.corrections.edit import Edit
from fictional_voices.corrections.record import CastChange, CastRow
from fictional_voices.errors import VoicesError
from fictional_voices.fiction.character import name_key
from fictional_voices.review.actions.names import Name, bearer, newcomer, person
from fictional_voices.review.draft import Draft

_UNNAMED = "Narrator"


class GiveName(BaseModel):
    """Someone's own name takes all of them with it, which is a merge; an alias goes alone.

    Given to itself, a name is a new character. Given to nobody, it leaves the cast.
    """

    do: Literal["give"] = "give"
    name: Name
    to: Name

    def edit(self, draft: Draft) -> Edit:
        key, owner = name_key(self.name), bearer(draft, self.name)
        is_whole = owner is not None and name_key(owner.name) == key
        changes: list[CastChange] = []
        if owner:
            aliases = tuple(alias for alias in owner.aliases if name_key(alias) != key)
            changes.append((owner, None if is_whole else _with(owner, aliases)))
        if not self.name or (is_whole and name_key(self.to) == key):
            raise VoicesError(f"{self.name} is in the cast already" if owner else "type a name")
        if name_key(self.to) == key:
            changes.append((None, newcomer(draft, self.name)))
        elif self.to:
            if (taker := person(draft, self.to)) == owner:
                raise VoicesError(f"'{self.name}' is already a name of {taker.name}")
            whole = owner if owner and is_whole else CastRow(name=self.name)
            merged = _with(taker, (*taker.aliases, whole.name, *whole.aliases))
            merged.gender, merged.cells = taker.gender or whole.gender, whole.cells | taker.cells
            changes.append((taker, merged))
        elif is_whole and any(
            x.is_confirmed and x.speaker == self.name for x in draft.lines.values()
        ):
            raise VoicesError(f"you have given lines to {self.name}: give them to another first")
        return Edit(edition=draft.edition, cast=changes)


class Rename(BaseModel):
    """The old name stays as an alias, since the book still uses it."""

    do: Literal["rename"] = "rename"
    name: Name
    to: Name

    def edit(self, draft: Draft) -> Edit:
        row, owner = person(draft, self.name), bearer(draft, self.to)
        if owner not in (None, row):
            raise VoicesError(f"'{self.to}' is a name of another character: merge the two instead")
        names = (name for name in (row.name, *row.aliases) if name_key(name) != name_key(self.to))
        renamed = _with(row, tuple(names))
        renamed.name = newcomer(draft, self.to).name
        return Edit(edition=draft.edition, cast=[(row, renamed)])


class SetGender(BaseModel):
    do: Literal["gender"] = "gender"
    name: Name
    gender: Literal["F", "M", ""]

    def edit(self, draft: Draft) -> Edit:
        row = person(draft, self.name)
        changed = row.model_copy(update={"gender": self.gender})
        return Edit(edition=draft.edition, cast=[(row, changed)])


class Narrate(BaseModel):
    """Nobody else then narrates these chapters."""

    do: Literal["narrate"] = "narrate"
    name: Name
    chapters: str = ""  # as "1-3, 7"; or empty, for the whole book

    def edit(self, draft: Draft) -> Edit:
        teller = person(draft, self.name)
        wanted = scope_of(f"I (chapters {self.chapters.strip()})")[1]
        if self.chapters.strip() and not wanted:
            raise VoicesError("give the chapters by number, as 1-3, 7")
        has_unnamed = bearer(draft, _UNNAMED) is not None
        changes = [
            (
                row,
                _telling(row, wanted, row is teller)
                if wanted
                else _telling_all(row, teller, has_unnamed),
            )
            for row in draft.people.values()
        ]
        return Edit(edition=draft.edition, cast=[(a, b) for a, b in changes if a != b])


def _claims(row: CastRow) -> dict[str, list[int] | None]:
    """Its aliases that say "I", each with its chapters."""
    return {a: scope[1] for a in row.aliases if (scope := scope_of(a))[0].lower() == "i"}


def _telling(row: CastRow, wanted: list[int], is_teller: bool) -> CastRow:
    """A claim to the whole book stays, since one to some chapters comes before it."""
    claims = _claims(row)
    aliases = [alias for alias in row.aliases if alias not in claims]
    aliases += [alias for alias, chapters in claims.items() if not chapters]
    own = {n for chapters in claims.values() for n in chapters or ()}
    own = own.union(wanted) if is_teller else own.difference(wanted)
    return _with(row, (*aliases, scoped("I", own)) if own else tuple(aliases))


def _telling_all(row: CastRow, teller: CastRow, has_unnamed: bool) -> CastRow | None:
    """An unnamed narrator is the teller."""
    if row.name == _UNNAMED and row is not teller:
        return None
    given_up = {*_claims(row), _UNNAMED}
    aliases = [alias for alias in row.aliases if alias not in given_up]
    if row is teller:
        aliases += ["I", _UNNAMED] if has_unnamed and row.name != _UNNAMED else ["I"]
    return _with(row, tuple(aliases))


def _with(row: CastRow, aliases: tuple[str, ...]) -> CastRow:
    return row.model_copy(update={"aliases": aliases})
