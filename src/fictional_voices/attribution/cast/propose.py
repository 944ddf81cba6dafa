"""Propose a cast: the people who take part in the talk, and the narrator."""

from collections import Counter
from dataclasses import replace

from fictional_voices.attribution.arrays import TokenPlaces
from fictional_voices.attribution.cast.candidates import NameForm, find_names
from fictional_voices.attribution.cast.merging import Person, merge_names
from fictional_voices.attribution.cast.people import genders, narrator_scores, title_gender
from fictional_voices.attribution.english.tags import find_tags, quote_bounds
from fictional_voices.attribution.english.tokens import Tokens, tokenise
from fictional_voices.fiction.book import Quote
from fictional_voices.fiction.character import Character

_OFFICES = {
    "doctor": "dr",
    **{o: o for o in "captain colonel major squire inspector professor".split()},
}


def propose_cast(text: str, quotes: list[Quote]) -> list[Character]:
    """Most mentioned first. A first-person narrator has the alias "I"."""
    names = find_names(text, tokenise(text, quotes, []))
    tokens, tags = _read(text, quotes, [Character(name.written) for name in names])
    people = sorted(merge_names(names, tokens, tags), key=lambda person: -person.uses["all"])
    cast = [_character(person) for person in people if _takes_part(person)]
    cast = _with_offices(
        cast, names, Counter(" ".join(tokens.words[t - 1 : t + 1]) for t in tags if t > 0)
    )
    tokens, tags = _read(text, quotes, cast)
    cast = [
        replace(person, gender=person.gender or ("M" if he > 0.8 else "F" if he < 0.2 else ""))
        for person, he in zip(cast, genders(tokens, cast)[:, 0], strict=True)
    ]
    return _with_narrator(cast, tokens, tags)


def _read(text: str, quotes: list[Quote], cast: list[Character]) -> tuple[Tokens, TokenPlaces]:
    tokens = tokenise(text, quotes, cast)
    return tokens, find_tags(tokens, *quote_bounds(tokens, quotes))


def _takes_part(person: Person) -> bool:
    uses = person.uses
    if any(name.title for name in person.names) and (uses["told"] >= 2 or uses["addressed"]):
        return True
    return uses["said"] > 0 or uses["addressed"] >= 2 or (uses["told"] >= 6 and bool(person.gender))


def _character(person: Person) -> Character:
    names = sorted(person.names, key=lambda name: (-name.uses["told"], -name.uses["all"]))
    main, *others = dict.fromkeys(name.written for name in names)
    return Character(main, tuple(others), person.gender)


def _with_offices(
    cast: list[Character], names: list[NameForm], tagged: Counter[str]
) -> list[Character]:
    """The doctor of "said the doctor" is the best-known Dr., or else has no name."""
    known = {name.lower() for person in cast for name in (person.name, *person.aliases)}
    for office, title in _OFFICES.items():
        if tagged[alias := f"the {office}"] < 3 or alias in known:
            continue
        holders = [n for n in names if n.title in (title, office) and n.written.lower() in known]
        if not holders:
            cast = [*cast, Character(alias.title())]
            continue
        holder = max(holders, key=lambda name: (name.uses["said"], name.uses["all"])).written
        cast = [
            replace(p, aliases=(*p.aliases, alias)) if holder in (p.name, *p.aliases) else p
            for p in cast
        ]
    return cast


def _with_narrator(cast: list[Character], tokens: Tokens, tags: TokenPlaces) -> list[Character]:
    said = [tokens.words[tag] for tag in tags if tag >= 0]
    if said.count("i") < max(2, len(said) / 30):
        return cast
    scores = narrator_scores(tokens, cast, tags).mean(axis=0)
    if not cast or scores.max() < 0.35:
        return [Character("Narrator", ("I",)), *cast]
    who = int(scores.argmax())
    # No pronoun in narration is the narrator's, so only a title tells their gender.
    narrator = Character(cast[who].name, (*cast[who].aliases, "I"), title_gender(cast[who]))
    return [narrator, *cast[:who], *cast[who + 1 :]]
