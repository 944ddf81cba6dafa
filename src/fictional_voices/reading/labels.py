"""Settle who is who: one spelling a speaker, aliases merged, groups told from characters."""

import re
from collections import Counter
from collections.abc import Mapping

import polars as pl

from fictional_voices.fiction.character import UNKNOWN, is_group, name_key
from fictional_voices.fiction.notes import add_note

_DELIVERY = re.compile(r"(?i)\b(?:v\.?o|o\.?[sc]|cont|continued|off|aside|voice|phone|filtered)\b")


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


def plain_labels(quotes: pl.DataFrame) -> pl.DataFrame:
    """`['A', 'B']` as "A and B"; and `TADHG (V.O.)` as the table's own Tadhg."""
    listed = {
        label: _unlisted(label).rstrip(": ")
        for label in quotes["speaker"].unique(maintain_order=True)
    }
    known = {name_key(name): name for name in listed.values()}
    plain = {}
    for label, name in listed.items():
        bare = re.sub(r"(?: *[(\[][^)\]]*[)\]])+:?$", "", name)
        how = name[len(bare) :]
        # Neither Guard (2) nor John (Smith) says how a line is delivered.
        is_delivery = _DELIVERY.search(how) or (
            name_key(bare) in known and re.fullmatch(r"[^A-Z\d]+", how)
        )
        if bare and is_delivery:
            plain[label] = known.setdefault(name_key(bare), bare)
    quotes = quotes.with_columns(pl.col("speaker").replace(listed | plain))
    told = "; ".join(f"{label} as {name}" for label, name in list(plain.items())[:10])
    more = f"; and {len(plain) - 10} more" * (len(plain) > 10)
    return (
        add_note(quotes, f"Labels read without their directions: {told}{more}.")
        if plain
        else quotes
    )


def _unlisted(label: str) -> str:
    if not re.fullmatch(r"""[\[{(] *(?:["'].*["'],? *)?[\]})]""", label):
        return label
    return " and ".join(name for _, name in re.findall(r"""(["'])(.*?)\1""", label))
