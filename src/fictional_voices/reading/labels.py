"""Settle who is who: one spelling a speaker, aliases merged, groups told from characters."""

from collections import Counter
from collections.abc import Mapping

import polars as pl

from fictional_voices.fiction.character import UNKNOWN, is_group, name_key


def settle_speakers(quotes: pl.DataFrame, aliases: Mapping[str, str]) -> pl.DataFrame:
    """`aliases` maps a `name_key` to the name that it stands for."""
    written = [" ".join(speaker.split()) or UNKNOWN for speaker in quotes["speaker"]]
    written = [aliases.get(name_key(speaker), speaker) for speaker in written]
    spelling: dict[str, str] = {}
    for speaker, _ in Counter(written).most_common():
        spelling.setdefault(name_key(speaker), speaker)
    speakers = pl.Series([spelling[name_key(speaker)] for speaker in written], dtype=pl.String)
    named = set(aliases.values())
    people = [s for s in spelling.values() if s in named or not is_group(s, spelling)]
    character = speakers.is_in(people)
    if "character" in quotes.columns:
        character &= quotes["character"]
    return quotes.with_columns(speaker=speakers, character=character)
